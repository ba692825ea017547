package dev.tidemark.it.connectors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.tidemark.connectors.ConnectorException;
import dev.tidemark.connectors.kafka.KafkaTopics;
import dev.tidemark.connectors.kafka.KafkaWrite;
import dev.tidemark.it.support.Jobs;
import dev.tidemark.it.support.KafkaBroker;
import dev.tidemark.it.support.Wait;
import dev.tidemark.runner.TidemarkResult;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.NullableCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.ToString;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.values.KV;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.joda.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KafkaSinkIT {
  private final KafkaBroker kafka = KafkaBroker.shared();
  private final String topic = kafka.createTopic("sink", 1);
  @TempDir private Path directory;

  @Test
  void aNewJobWritesAgainAndAFinishedOneDoesNot() {
    for (String job : List.of("first", "first", "second")) {
      write(job, List.of(KV.of("k", null), KV.of(null, "v")));
    }

    assertThat(kafka.read(topic))
        .extracting(ConsumerRecord::key, ConsumerRecord::value)
        .containsExactlyInAnyOrder(
            tuple("k", null), tuple("k", null), tuple(null, "v"), tuple(null, "v"));
  }

  @Test
  void aMessageThatIsTooLargeFailsTheJobAtOnce() {
    assertThatThrownBy(() -> write("job", List.of(KV.of("k", "x".repeat(2_000_000)))))
        .hasCauseInstanceOf(ConnectorException.class)
        .hasMessageContaining("cannot write to " + kafka.url(topic))
        .hasMessageContaining("max.request.size");
  }

  @Test
  void aBrokerRestartUnderASteadyFlowLosesAndDoublesNothing() {
    String loose = kafka.createTopic("sink", 1);
    Pipeline pipeline =
        Jobs.pipeline("--checkpointDir=" + directory, "--checkpointInterval=20ms", "--workers=1");
    var numbers =
        pipeline
            .apply(GenerateSequence.from(0).withRate(1, Duration.millis(1)))
            .apply(ToString.elements())
            .apply(WithKeys.of("key"));
    numbers.apply("Exact", to(topic));
    numbers.apply("Loose", to(loose).atLeastOnce());

    TidemarkResult job = (TidemarkResult) pipeline.run();
    try {
      Wait.until("the first messages", () -> kafka.values(topic).size() > 100);
      kafka.restart();
      int before = kafka.values(topic).size();
      Wait.until(
          "more", () -> job.getState().isTerminal() || kafka.values(topic).size() > before + 500);
      assertThat(job.drain()).isEqualTo(TidemarkResult.State.DRAINED);
    } finally {
      job.cancel();
    }

    List<String> exact = kafka.values(topic);
    assertThat(exact)
        .isEqualTo(IntStream.range(0, exact.size()).mapToObj(String::valueOf).toList());
    assertThat(kafka.values(loose).stream().distinct().toList()).isEqualTo(exact);
  }

  private void write(String job, List<KV<String, String>> messages) {
    Coder<String> text = NullableCoder.of(StringUtf8Coder.of());
    Pipeline pipeline = Jobs.pipeline("--checkpointDir=" + directory.resolve(job));
    pipeline.apply(Create.of(messages).withCoder(KvCoder.of(text, text))).apply(to(topic));
    pipeline.run().waitUntilFinish();
  }

  private KafkaWrite<KV<String, String>> to(String name) {
    return KafkaWrite.strings(KafkaTopics.parse(kafka.url(name)));
  }
}
