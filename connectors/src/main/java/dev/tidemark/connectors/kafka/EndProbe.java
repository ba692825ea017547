package dev.tidemark.connectors.kafka;

import dev.tidemark.connectors.internal.Outage;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Keeps asking the brokers where each partition ends, without waiting for them.
 *
 * <p>A consumer is silent both when there is nothing to read and when its broker is gone. These
 * answers tell the two apart. They count open transactions too, whose messages are a backlog.
 */
final class EndProbe {
  private static final long BUSY_NANOS = TimeUnit.MILLISECONDS.toNanos(50);
  private static final long QUIET_NANOS = TimeUnit.MILLISECONDS.toNanos(500);
  private static final int TIMEOUT_MILLIS = 5_000;

  private final Admin admin;
  private final Outage outage;
  private @Nullable Future<Map<TopicPartition, ListOffsetsResultInfo>> pending;
  private long askedAt = System.nanoTime() - QUIET_NANOS;
  private boolean busy;

  EndProbe(Admin admin, Outage outage) {
    this.admin = admin;
    this.outage = outage;
  }

  /** Messages were read, so an idle partition may now hold the watermark: ask again soon. */
  void hurry() {
    busy = true;
  }

  /** Returns the end offsets that have come in since the last call, and asks again when due. */
  Map<TopicPartition, Long> poll(Set<TopicPartition> partitions) {
    if (pending != null) {
      return pending.isDone() ? collect(pending) : Map.of();
    }
    if (System.nanoTime() - askedAt >= (busy ? BUSY_NANOS : QUIET_NANOS)) {
      askedAt = System.nanoTime();
      busy = false;
      pending =
          admin
              .listOffsets(
                  partitions.stream().collect(Collectors.toMap(p -> p, p -> OffsetSpec.latest())),
                  new ListOffsetsOptions().timeoutMs(TIMEOUT_MILLIS))
              .all();
    }
    return Map.of();
  }

  private Map<TopicPartition, Long> collect(
      Future<Map<TopicPartition, ListOffsetsResultInfo>> answer) {
    pending = null;
    Map<TopicPartition, Long> ends = new HashMap<>();
    try {
      Cluster.await(answer).forEach((partition, end) -> ends.put(partition, end.offset()));
      outage.over();
    } catch (KafkaException e) {
      outage.failed(e);
    }
    return ends;
  }
}
