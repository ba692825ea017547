package dev.tidemark.it.dstream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.dstream.Durations;
import dev.tidemark.dstream.JavaStreamingContext;
import dev.tidemark.dstream.KafkaUtils;
import dev.tidemark.dstream.KinesisUtils;
import dev.tidemark.dstream.Tuple2;
import dev.tidemark.it.support.KafkaBroker;
import dev.tidemark.it.support.Kinesalite;
import dev.tidemark.it.support.Wait;
import java.nio.file.Path;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** DStreams from Kafka and Kinesis, and to Kafka. */
@Timeout(300)
class BrokersIT {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void kafkaToKafka(boolean checkpointed, @TempDir Path directory) {
    KafkaBroker kafka = KafkaBroker.shared();
    String in = kafka.createTopic("dstream-in", 2);
    String out = kafka.createTopic("dstream-out", 1);
    kafka.send(in, 0, "a", "bb");
    try (JavaStreamingContext context = new JavaStreamingContext(Durations.milliseconds(100))) {
      if (checkpointed) {
        context.checkpoint(directory.toString());
      }
      KafkaUtils.write(
          KafkaUtils.createStream(context, kafka.bootstrap(), in)
              .mapToPair(message -> new Tuple2<>(message._2, message._2.length())),
          kafka.bootstrap(),
          out);
      context.start();
      Wait.until(
          "two messages",
          () -> context.awaitTerminationOrTimeout(0) || kafka.values(out).size() >= 2);
    }

    assertThat(kafka.read(out))
        .map(message -> message.key() + "=" + message.value())
        .containsExactlyInAnyOrder("a=1", "bb=2");
  }

  @Test
  void kinesis() {
    Queue<String> seen = new ConcurrentLinkedQueue<>();
    Kinesalite server = Kinesalite.shared();
    try (JavaStreamingContext context = new JavaStreamingContext(Durations.milliseconds(100))) {
      server.createStream("dstream", 2);
      server.send("dstream", "1", "a");
      server.send("dstream", "2", "b");
      KinesisUtils.createStream(context, server.stream("dstream"))
          .map(data -> new String(data, UTF_8))
          .foreachBatch(rows -> seen.addAll(rows));
      context.start();
      Wait.until("two records", () -> context.awaitTerminationOrTimeout(0) || seen.size() >= 2);
    }

    assertThat(seen).containsExactlyInAnyOrder("a", "b");
  }
}
