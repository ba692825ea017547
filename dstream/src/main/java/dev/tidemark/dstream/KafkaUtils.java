package dev.tidemark.dstream;

import dev.tidemark.connectors.kafka.KafkaTopics;
import dev.tidemark.connectors.kafka.KafkaWrite;
import dev.tidemark.connectors.log.LogSource;
import java.util.List;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PDone;

/** Kafka as a source and an output of text. Needs {@code tidemark-connectors}. */
public final class KafkaUtils {
  private KafkaUtils() {}

  /** The keys and values of a topic's messages, from the checkpoint or else the earliest. */
  public static JavaPairDStream<String, String> createStream(
      JavaStreamingContext context, String bootstrapServers, String... topics) {
    return createStream(context, KafkaTopics.of(bootstrapServers, List.of(topics)));
  }

  /** The same, with client settings such as those for TLS and SASL. */
  public static JavaPairDStream<String, String> createStream(
      JavaStreamingContext context, KafkaTopics topics) {
    return JavaPairDStream.of(context, context.input("kafka", LogSource.strings(topics)).flow);
  }

  /** Sends each pair as a message: exactly once with checkpoints, else at least once. */
  public static void write(JavaPairDStream<?, ?> pairs, String bootstrapServers, String topic) {
    write(pairs, KafkaTopics.of(bootstrapServers, List.of(topic)));
  }

  @SuppressWarnings("NullAway") // Either part of a pair may be null.
  public static void write(JavaPairDStream<?, ?> pairs, KafkaTopics topic) {
    pairs
        .mapToPair(
            pair ->
                new Tuple2<>(
                    pair._1 == null ? null : pair._1.toString(),
                    pair._2 == null ? null : pair._2.toString()))
        .writeTo(new Write(topic));
  }

  private static final class Write extends PTransform<PCollection<KV<String, String>>, PDone> {
    private static final long serialVersionUID = 1;

    private final KafkaTopics topic;

    Write(KafkaTopics topic) {
      this.topic = topic;
    }

    @Override
    public PDone expand(PCollection<KV<String, String>> messages) {
      var write = KafkaWrite.strings(topic);
      boolean checkpointed = Runners.isCheckpointed(messages.getPipeline().getOptions());
      return messages.apply("kafka", checkpointed ? write : write.atLeastOnce());
    }
  }
}
