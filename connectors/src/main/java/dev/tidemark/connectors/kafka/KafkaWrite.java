package dev.tidemark.connectors.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tidemark.connectors.internal.Gather;
import dev.tidemark.connectors.internal.Portions;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PDone;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * Writes to a Kafka topic. With checkpoints on, a consumer that reads committed messages sees each
 * element exactly once, after the checkpoint that follows it.
 */
public final class KafkaWrite<T> extends PTransform<PCollection<T>, PDone> {
  /** The most that one write or transaction holds. */
  static final long WRITE_BYTES = 16 << 20;

  private static final long serialVersionUID = 1L;

  private final KafkaTopics topic;
  private final SerializableFunction<T, KV<byte[], byte[]>> encoder;
  private final boolean exactlyOnce;

  private KafkaWrite(
      KafkaTopics topic, SerializableFunction<T, KV<byte[], byte[]>> encoder, boolean exactlyOnce) {
    if (topic.names.size() != 1) {
      throw new IllegalArgumentException("a Kafka sink writes to one topic, not to " + topic.names);
    }
    this.topic = topic;
    this.encoder = encoder;
    this.exactlyOnce = exactlyOnce;
  }

  /** Writes keys and values, either of which may be null. */
  public static KafkaWrite<KV<byte[], byte[]>> bytes(KafkaTopics topic) {
    return new KafkaWrite<>(topic, message -> message, true);
  }

  /** Writes keys and values, either of which may be null, as UTF-8. */
  public static KafkaWrite<KV<String, String>> strings(KafkaTopics topic) {
    return new KafkaWrite<>(topic, text -> KV.of(utf8(text.getKey()), utf8(text.getValue())), true);
  }

  /** Writes each row as a JSON object, keyed by an object of the key columns, if there are any. */
  public static KafkaWrite<Row> rows(KafkaTopics topic, List<String> keyColumns) {
    return rows(topic, keyColumns, ZoneOffset.UTC);
  }

  /** As {@link #rows(KafkaTopics, List)}, with times written in a zone. */
  public static KafkaWrite<Row> rows(KafkaTopics topic, List<String> keyColumns, ZoneId zone) {
    return new KafkaWrite<>(topic, new RowEncoder(keyColumns, zone), true);
  }

  /** Writes at once and without transactions. A replay or a retry may repeat messages. */
  public KafkaWrite<T> atLeastOnce() {
    return new KafkaWrite<>(topic, encoder, false);
  }

  @Override
  public void validate(@Nullable PipelineOptions options) {
    TopicWriter.check(topic);
  }

  @Override
  public PDone expand(PCollection<T> input) {
    PCollection<KV<Integer, Iterable<KV<byte[], byte[]>>>> groups =
        input
            .apply(
                "Encode",
                MapElements.into(new TypeDescriptor<KV<byte[], byte[]>>() {}).via(encoder))
            .setCoder(Parcel.MESSAGE_CODER)
            .apply("Gather", new Gather<>());
    if (exactlyOnce) {
      return groups.apply("ExactlyOnce", new ExactlyOnce(topic));
    }
    groups.apply("Write", ParDo.of(new Write(topic)));
    return PDone.in(input.getPipeline());
  }

  static byte @Nullable [] utf8(@Nullable String text) {
    return text == null ? null : text.getBytes(UTF_8);
  }

  static final class Write extends DoFn<KV<Integer, Iterable<KV<byte[], byte[]>>>, Void> {
    private static final long serialVersionUID = 1L;

    private final KafkaTopics topic;
    private transient @Nullable TopicWriter writer;

    Write(KafkaTopics topic) {
      this.topic = topic;
    }

    @ProcessElement
    public void process(@Element KV<Integer, Iterable<KV<byte[], byte[]>>> group) {
      if (writer == null) {
        writer = new TopicWriter(topic, null);
      }
      Portions.forEach(group.getValue(), Parcel::weight, WRITE_BYTES, writer::write);
    }

    @Teardown
    public void teardown() {
      if (writer != null) {
        writer.close();
      }
    }
  }
}
