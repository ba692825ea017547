package dev.tidemark.connectors.kafka;

import dev.tidemark.connectors.ConnectorException;
import dev.tidemark.connectors.internal.Outage;
import dev.tidemark.connectors.log.Cursor;
import dev.tidemark.connectors.log.Message;
import dev.tidemark.connectors.log.Slice;
import dev.tidemark.connectors.log.Slice.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;

/** Reads every partition of some topics with one consumer. A position is the next offset. */
final class KafkaCursor implements Cursor {
  private static final Duration POLL = Duration.ofMillis(50);
  private static final Duration BRIEFLY = Duration.ofSeconds(2);

  private final KafkaTopics topics;
  private final Cluster cluster;
  private final Consumer<byte[], byte[]> consumer;
  private final EndProbe probe;
  private final GroupOffsets group;

  private final Set<TopicPartition> assigned = new HashSet<>();

  /** The slices that announce newly assigned partitions. */
  private final List<Slice> announcements = new ArrayList<>();

  private KafkaCursor(KafkaTopics topics, Cluster cluster) {
    this.topics = topics;
    this.cluster = cluster;
    consumer = new KafkaConsumer<>(ClientSettings.consumer(topics));
    probe = new EndProbe(cluster.admin, new Outage(topics.server()));
    group = new GroupOffsets(consumer, topics.settings.get("group.id"));
  }

  static Cursor open(KafkaTopics topics, Map<String, String> saved) {
    Cluster cluster = Cluster.connect(topics);
    KafkaCursor cursor = null;
    try {
      cluster.requireTopics();
      cursor = new KafkaCursor(topics, cluster);
      cursor.start(saved);
      return cursor;
    } catch (RuntimeException e) {
      if (cursor != null) {
        cursor.close();
      }
      cluster.close();
      throw e instanceof KafkaException ? cannotRead(topics, e) : e;
    }
  }

  static String name(TopicPartition partition) {
    return "partition " + partition.partition() + " of topic " + partition.topic();
  }

  private void start(Map<String, String> saved) {
    List<TopicPartition> partitions = unassigned(Duration.ofMinutes(1));
    // A partition that a checkpoint does not know was added since, so all of it is new.
    boolean latest = saved.isEmpty() && "latest".equals(topics.settings.get("auto.offset.reset"));
    Map<TopicPartition, Long> offsets =
        new HashMap<>(
            latest ? consumer.endOffsets(partitions) : consumer.beginningOffsets(partitions));
    if (saved.isEmpty()) {
      offsets.putAll(group.committed(partitions));
    }
    Map<String, String> unmatched = new HashMap<>(saved);
    offsets.replaceAll(
        (partition, offset) -> {
          String position = unmatched.remove(name(partition));
          return position == null ? offset : Long.valueOf(position);
        });
    if (!unmatched.isEmpty()) {
      throw new ConnectorException(
          "the checkpoint has read from %s, which %s no longer has"
              .formatted(String.join(", ", unmatched.keySet()), topics.server()));
    }
    assign(offsets);
  }

  @Override
  public List<Slice> fetch() {
    if (!announcements.isEmpty()) {
      List<Slice> slices = List.copyOf(announcements);
      announcements.clear();
      return slices;
    }
    try {
      group.commit(assigned);
      Map<TopicPartition, Long> ends = probe.poll(assigned);
      return ends.isEmpty() ? read() : compareWith(ends);
    } catch (OffsetOutOfRangeException e) {
      var lost = e.offsetOutOfRangePartitions().entrySet().iterator().next();
      throw new ConnectorException(
          ("%s no longer has offset %d of %s: messages were deleted before the job read them, or"
                  + " the topic was made anew. To go on from the oldest that remain, set the client"
                  + " setting auto.offset.reset=earliest")
              .formatted(topics.server(), lost.getValue(), name(lost.getKey())),
          e);
    } catch (KafkaException e) {
      throw cannotRead(topics, e);
    }
  }

  private List<Slice> read() {
    ConsumerRecords<byte[], byte[]> records = consumer.poll(POLL);
    List<Slice> slices = new ArrayList<>();
    for (TopicPartition partition : records.partitions()) {
      String name = name(partition);
      List<Message> messages = new ArrayList<>(records.records(partition).size());
      for (ConsumerRecord<byte[], byte[]> r : records.records(partition)) {
        messages.add(new Message(name, r.offset(), r.key(), r.value(), r.timestamp()));
      }
      long next = messages.get(messages.size() - 1).offset() + 1;
      slices.add(
          new Slice(
              name,
              messages,
              read -> Long.toString(read < messages.size() ? messages.get(read).offset() : next),
              Status.OPEN));
      probe.hurry();
    }
    return slices;
  }

  private List<Slice> compareWith(Map<TopicPartition, Long> ends) {
    List<Slice> slices = new ArrayList<>();
    try {
      List<TopicPartition> added = unassigned(BRIEFLY);
      if (!added.isEmpty()) {
        assign(consumer.beginningOffsets(added, BRIEFLY));
        return List.of();
      }
      ends.forEach(
          (partition, end) -> {
            // The consumer's own position also passes transaction markers and aborted messages.
            long position = consumer.position(partition, BRIEFLY);
            Status status = position >= end ? Status.CAUGHT_UP : Status.OPEN;
            slices.add(Slice.at(name(partition), Long.toString(position), status));
          });
    } catch (RetriableException e) {
      return List.of(); // The next probe reports the outage, or brings newer ends.
    }
    return slices;
  }

  private List<TopicPartition> unassigned(Duration timeout) {
    return topics.names.stream()
        .flatMap(topic -> consumer.partitionsFor(topic, timeout).stream())
        .map(info -> new TopicPartition(info.topic(), info.partition()))
        .filter(partition -> !assigned.contains(partition))
        .toList();
  }

  private void assign(Map<TopicPartition, Long> offsets) {
    assigned.addAll(offsets.keySet());
    consumer.assign(assigned);
    offsets.forEach(
        (partition, offset) -> {
          consumer.seek(partition, offset);
          announcements.add(Slice.at(name(partition), offset.toString(), Status.OPEN));
        });
  }

  @Override
  public void acknowledge(Map<String, String> durable) {
    group.offer(durable);
  }

  @Override
  public void close() {
    try (cluster) {
      group.commit(assigned);
      consumer.close(BRIEFLY);
    }
  }

  private static ConnectorException cannotRead(KafkaTopics topics, Exception cause) {
    return new ConnectorException("cannot read " + topics + ": " + Outage.reason(cause), cause);
  }
}
