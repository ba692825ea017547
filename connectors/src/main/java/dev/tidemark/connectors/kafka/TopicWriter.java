package dev.tidemark.connectors.kafka;

import dev.tidemark.connectors.ConnectorException;
import dev.tidemark.connectors.internal.Outage;
import dev.tidemark.io.IoMetrics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.apache.beam.sdk.metrics.Counter;
import org.apache.beam.sdk.metrics.Metrics;
import org.apache.beam.sdk.values.KV;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsOptions;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InvalidPidMappingException;
import org.apache.kafka.common.errors.InvalidProducerEpochException;
import org.apache.kafka.common.errors.InvalidTxnStateException;
import org.apache.kafka.common.errors.OutOfOrderSequenceException;
import org.apache.kafka.common.errors.ProducerFencedException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TransactionAbortableException;
import org.apache.kafka.common.errors.TransactionAbortedException;
import org.jspecify.annotations.Nullable;

/**
 * Writes to one topic, and starts afresh with a new producer after any failure.
 *
 * <p>With a sender, each write is a transaction that also commits the {@link Ledger}, as the
 * metadata of an offset in a consumer group named after the sender. A new producer first ends the
 * transaction of the one before and then reads the ledger, so it knows what is left to write.
 */
final class TopicWriter implements AutoCloseable {
  private static final List<Class<? extends KafkaException>> CURED_BY_A_NEW_PRODUCER =
      List.of(
          RetriableException.class,
          ProducerFencedException.class,
          InvalidProducerEpochException.class,
          InvalidPidMappingException.class,
          InvalidTxnStateException.class,
          OutOfOrderSequenceException.class,
          TransactionAbortableException.class,
          TransactionAbortedException.class);

  private final KafkaTopics topics;
  private final TopicPartition ledgerPlace;
  private final @Nullable String sender;
  private final Outage outage;
  private final Counter results = Metrics.counter(IoMetrics.NAMESPACE, IoMetrics.RESULTS);
  private @Nullable Producer<byte[], byte[]> producer;
  private Ledger ledger = new Ledger();

  TopicWriter(KafkaTopics topics, @Nullable String sender) {
    this.topics = topics;
    this.sender = sender;
    ledgerPlace = new TopicPartition(topics.names.get(0), 0);
    outage = new Outage(topics.toString());
  }

  /** Fails unless the topic exists, or the brokers create it on demand. */
  static void check(KafkaTopics topics) {
    Cluster.connect(topics).close();
    try (TopicWriter writer = new TopicWriter(topics, null)) {
      writer.connect().partitionsFor(topics.names.get(0));
    } catch (KafkaException e) {
      throw new ConnectorException("cannot write to " + topics + ": " + Outage.reason(e), e);
    }
  }

  /** Returns once the brokers have the messages. They may have some of them twice. */
  synchronized void write(List<KV<byte[], byte[]>> messages) {
    withProducer(open -> send(open, messages));
    results.inc(messages.size());
  }

  /** Returns once the topic holds each of the parcels exactly once. */
  synchronized void commit(List<Parcel> parcels) {
    withProducer(
        open -> {
          List<KV<byte[], byte[]>> messages = new ArrayList<>();
          for (Parcel parcel : parcels) {
            if (ledger.add(parcel.number())) {
              messages.addAll(parcel.messages());
            }
          }
          if (!messages.isEmpty()) {
            open.beginTransaction();
            send(open, messages);
            open.sendOffsetsToTransaction(
                Map.of(ledgerPlace, new OffsetAndMetadata(0, ledger.toString())),
                new ConsumerGroupMetadata(sender));
            open.commitTransaction();
            results.inc(messages.size());
          }
        });
  }

  private void send(Producer<byte[], byte[]> open, List<KV<byte[], byte[]>> messages) {
    List<Future<?>> receipts = new ArrayList<>(messages.size());
    for (KV<byte[], byte[]> message : messages) {
      Future<?> receipt =
          open.send(
              new ProducerRecord<>(ledgerPlace.topic(), message.getKey(), message.getValue()));
      if (receipt.isDone()) {
        Cluster.await(receipt); // Or every message in turn would wait for a broker that is gone.
      }
      receipts.add(receipt);
    }
    open.flush();
    receipts.forEach(Cluster::await);
  }

  private void withProducer(Consumer<Producer<byte[], byte[]>> action) {
    outage.retry(
        () -> {
          try {
            action.accept(producer != null ? producer : connect());
          } catch (RuntimeException e) {
            close();
            throw e;
          }
        },
        TopicWriter::mayPass);
  }

  private Producer<byte[], byte[]> connect() {
    Producer<byte[], byte[]> opened = new KafkaProducer<>(ClientSettings.producer(topics, sender));
    producer = opened;
    if (sender != null) {
      opened.initTransactions();
      try (Admin admin = Admin.create(ClientSettings.admin(topics))) {
        var stable = new ListConsumerGroupOffsetsOptions().requireStable(true);
        OffsetAndMetadata entry =
            Cluster.await(
                    admin.listConsumerGroupOffsets(sender, stable).partitionsToOffsetAndMetadata())
                .get(ledgerPlace);
        ledger = Ledger.parse(entry == null ? "" : entry.metadata());
      }
    }
    return opened;
  }

  private static boolean mayPass(@Nullable Throwable failure) {
    return failure != null
        && (CURED_BY_A_NEW_PRODUCER.stream().anyMatch(kind -> kind.isInstance(failure))
            || mayPass(failure.getCause()));
  }

  @Override
  public synchronized void close() {
    if (producer != null) {
      producer.close(Duration.ZERO);
      producer = null;
    }
  }
}
