package dev.tidemark.connectors.kafka;

import dev.tidemark.connectors.internal.Outage;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Mirrors checkpointed offsets to the consumer group, if the user named one, where lag monitors see
 * them and a job without a checkpoint starts from them.
 */
final class GroupOffsets {
  private final Consumer<?, ?> consumer;
  private final boolean named;
  private final Outage outage;
  private volatile Map<String, String> offered = Map.of();
  private Map<String, String> sent = Map.of();

  GroupOffsets(Consumer<?, ?> consumer, @Nullable String group) {
    this.consumer = consumer;
    named = group != null;
    outage = new Outage("the Kafka consumer group " + group);
  }

  Map<TopicPartition, Long> committed(Collection<TopicPartition> partitions) {
    Map<TopicPartition, Long> offsets = new HashMap<>();
    if (named) {
      consumer
          .committed(Set.copyOf(partitions))
          .forEach(
              (partition, committed) -> {
                if (committed != null) {
                  offsets.put(partition, committed.offset());
                }
              });
    }
    return offsets;
  }

  /** Keeps the positions for the next {@link #commit}. Any thread may call it. */
  void offer(Map<String, String> positions) {
    offered = positions;
  }

  /** Sends the positions last offered, if they are new, and does not wait for the answer. */
  void commit(Collection<TopicPartition> partitions) {
    Map<String, String> positions = offered;
    if (!named || positions.equals(sent)) {
      return;
    }
    sent = positions;
    Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
    for (TopicPartition partition : partitions) {
      String position = positions.get(KafkaCursor.name(partition));
      if (position != null) {
        offsets.put(partition, new OffsetAndMetadata(Long.parseLong(position)));
      }
    }
    consumer.commitAsync(
        offsets,
        (committed, failure) -> {
          if (failure == null) {
            outage.over();
          } else {
            outage.failed(failure);
            sent = Map.of();
          }
        });
  }
}
