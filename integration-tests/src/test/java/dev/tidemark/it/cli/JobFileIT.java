package dev.tidemark.it.cli;

import static dev.tidemark.it.support.Events.HEADER;
import static dev.tidemark.it.support.Events.json;
import static dev.tidemark.it.support.Events.result;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.it.support.Child;
import dev.tidemark.it.support.KafkaBroker;
import dev.tidemark.it.support.Kinesalite;
import dev.tidemark.it.support.LineServer;
import dev.tidemark.it.support.Ports;
import dev.tidemark.it.support.Project;
import dev.tidemark.it.support.Tidemark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The steps of job files that need a server, or the launcher's class path. */
class JobFileIT {
  @TempDir private Path directory;

  @Test
  void readsASocket() throws IOException {
    String yaml =
        """
        pipeline:
          type: chain
          source:
            type: ReadFromSocket
            config: {host: %s, port: %d, format: jsonl, schema: key, time: at, watermark_delay: 5s}
          transforms:
            - {type: Filter, config: {keep: key == "a"}}
            - {type: Aggregate, config: {window: 'fixed:10s'}}
          sink: {type: WriteToStdout}
        """;
    int port = Ports.free();

    try (LineServer server = new LineServer(port);
        Child job = start(yaml.formatted(Ports.HOST, port), Map.of())) {
      server.send(json("a", 1), json("b", 2), json("a", 12), json("a", 3), json("a", 15));
      job.await("the first window", () -> job.stdout().lines().count() == 2);

      assertThat(job.terminate()).isZero();
      assertThat(job.stdout().lines()).containsExactly(HEADER, result(0, 2), result(10, 2));
    }
  }

  @Test
  void readsKinesisWithTheFilesOwnSettings() throws IOException {
    Kinesalite kinesis = Kinesalite.shared();
    kinesis.createStream("job", 1);
    List.of("tea,2", "jam,lots", "tea,3").forEach(row -> kinesis.send("job", "key", row));
    String yaml =
        """
        pipeline:
          type: chain
          source:
            type: ReadFromKinesis
            config:
              stream: job
              region: %s
              endpoint: %s
              access_key: %s
              secret_key: ${SECRET}
              format: csv
              schema: item,amount:long
              rejects: rejects.jsonl
          sink: {type: WriteToStdout}
        """
            .formatted(Kinesalite.REGION, kinesis.endpoint(), Kinesalite.ACCESS_KEY);

    try (Child job =
        start(yaml, Map.of("SECRET", Kinesalite.SECRET_KEY, "CBOR_ENABLED", "false"))) {
      job.await("the rows", () -> job.stdout().lines().count() == 3);

      assertThat(job.terminate()).isZero();
      assertThat(job.stdout().lines()).containsExactly("item,amount", "tea,2", "tea,3");
      assertThat(job.stderr()).doesNotContain(Kinesalite.SECRET_KEY);
    }
    assertThat(directory.resolve("rejects.jsonl")).content().contains("jam,lots").hasLineCount(1);
  }

  @Test
  void readsAndWritesRawKafkaMessages() throws IOException {
    KafkaBroker kafka = KafkaBroker.shared();
    String input = kafka.createTopic("raw", 1);
    String copy = kafka.createTopic("copy", 1);
    kafka.send(input, 0, "thé", "{not JSON");
    String yaml =
        """
        pipeline:
          transforms:
            - type: ReadFromKafka
              config: {bootstrap_servers: '%s', topic: %s, format: RAW}
            - type: WriteToKafka
              input: ReadFromKafka
              config: {bootstrap_servers: '%1$s', topic: %s, format: raw}
            - type: MapToFields
              input: ReadFromKafka
              config:
                language: java
                fields: {text: {expression: payload, output_type: string}, bytes: payload.length}
            - {type: WriteToStdout, input: MapToFields}
        """;

    try (Child job = start(yaml.formatted(kafka.bootstrap(), input, copy), Map.of())) {
      job.await("the rows", () -> job.stdout().lines().count() == 3);

      assertThat(job.terminate()).isZero();
      assertThat(job.stdout().lines())
          .containsExactlyInAnyOrder("text,bytes", "thé,4", "{not JSON,9");
    }
    assertThat(kafka.values(copy)).containsExactly("thé", "{not JSON");
  }

  @Test
  void aBadKafkaMessageGoesToTheErrorOutputAndIsNeverLate() throws IOException {
    KafkaBroker kafka = KafkaBroker.shared();
    String topic = kafka.createTopic("errors", 1);
    kafka.send(topic, 0, json("a", 1), json("a", 15));
    String yaml =
        """
        pipeline:
          transforms:
            - type: ReadFromKafka
              name: Read
              windowing: {type: fixed, size: 10s}
              config:
                bootstrap_servers: '%s'
                topic: %s
                schema: key
                time: at
                error_handling: {output: bad}
            - {type: Aggregate, input: Read}
            - {type: WriteToStdout, input: Aggregate}
            - {type: WriteToJson, name: Bad, input: Read.bad, config: {path: bad.jsonl}}
            - {type: ExtractWindowingInfo, input: Read.bad, config: {fields: [window_type]}}
            - {type: LogForTesting, input: ExtractWindowingInfo}
        """;

    try (Child job = start(yaml.formatted(kafka.bootstrap(), topic), Map.of())) {
      job.await("the first window", () -> job.stdout().contains(result(0, 1)));
      kafka.send(topic, 0, "not JSON", json("a", 25));
      job.await("the second window", () -> job.stdout().contains(result(10, 1)));

      assertThat(job.terminate()).isZero();
      assertThat(job.stderr()).contains("\"window_type\":\"GlobalWindow\"", "0 late rows dropped");
    }
    assertThat(directory.resolve("bad.jsonl"))
        .content()
        .hasLineCount(1)
        .startsWith(
            "{\"failed_row\":\"not JSON\",\"error_message\":\"partition 0 of topic " + topic);
  }

  @Test
  void runsADoFnFromAJar() throws IOException {
    String classes = Project.target().resolve("test-classes").toString();
    String entry = RunningTotal.class.getName().replace('.', '/') + ".class";
    String jar = directory.resolve("totals.jar").toString();
    assertThat(
            ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(System.out, System.err, "cf", jar, "-C", classes, entry))
        .isZero();
    String yaml =
        """
        pipeline:
          transforms:
            - type: Create
              config:
                elements: [{user: ada, amount: 2}, {user: bo, amount: 70}, {user: ada, amount: 2}]
            - type: ParDo
              input: Create
              config:
                class: %s
                jar: totals.jar
                args: [10, &totals "user,total:long"]
                key: user
                output_schema: *totals
                outputs: {large: "user,amount:long"}
            - {type: WriteToStdout, input: ParDo}
            - {type: WriteToCsv, input: ParDo.large, config: {path: large.csv}}
        """;

    try (Child job = start(yaml.formatted(RunningTotal.class.getName()), Map.of())) {
      assertThat(job.awaitSuccess().stdout().lines())
          .containsExactlyInAnyOrder("user,total", "ada,2", "ada,4");
    }
    assertThat(directory.resolve("large.csv")).hasContent("user,amount\nbo,70");
  }

  private Child start(String yaml, Map<String, String> environment) throws IOException {
    Files.writeString(directory.resolve("job.yaml"), yaml);
    return Tidemark.start(directory, environment, List.of("run", "job.yaml"));
  }
}
