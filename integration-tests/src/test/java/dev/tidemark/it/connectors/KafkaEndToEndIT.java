package dev.tidemark.it.connectors;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tidemark.it.support.Child;
import dev.tidemark.it.support.Events;
import dev.tidemark.it.support.Folders;
import dev.tidemark.it.support.KafkaBroker;
import dev.tidemark.it.support.Postgres;
import dev.tidemark.it.support.Tidemark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kafka to windows to PostgreSQL, and to Kafka, through kills and restarts of the servers. */
class KafkaEndToEndIT {
  private static final int PARTITIONS = 3;

  private final KafkaBroker kafka = KafkaBroker.shared();
  private final Postgres postgres = Postgres.shared();
  private final String input = kafka.createTopic("events", PARTITIONS);
  private final String output = kafka.createTopic("counts", 2);
  private final Random random = new Random(5);
  private final List<Child> started = new ArrayList<>();

  /** The count of each "window start|key". */
  private final Map<String, Integer> expected = new TreeMap<>();

  private long seconds;
  @TempDir private Path directory;

  @AfterEach
  void stopJobs() {
    started.forEach(Child::close);
  }

  @Test
  void bothAreExact() throws Exception {
    Files.writeString(
        directory.resolve("client.properties"),
        "sasl.username=%s%nsasl.password=%s%nssl.truststore.location=%s%nssl.truststore.password=%2$s%n"
            .formatted(KafkaBroker.USER, KafkaBroker.PASSWORD, kafka.trustStore()));
    Child toPostgres = startToPostgres();
    Child toKafka = startToKafka();
    for (int kill = 0; kill < 3; kill++) {
      // Each job dies as its first new results appear, with the rest on their way.
      int rows = inPostgres().size();
      int messages = inKafka().size();
      sendEvents();
      toPostgres.await("new rows", () -> inPostgres().size() > rows);
      toPostgres.kill();
      toKafka.await("new messages", () -> inKafka().size() > messages);
      toKafka.kill();
      toPostgres = startToPostgres();
      toKafka = startToKafka();
    }
    sendEvents();
    awaitExact(toPostgres, this::inPostgres);
    awaitExact(toKafka, this::inKafka);

    postgres.stop();
    sendEvents();
    awaitWarning(toPostgres, "lost table counts of " + postgres.address());
    postgres.start();

    sendEvents();
    kafka.stop();
    awaitWarning(toPostgres, "lost Kafka at " + kafka.secureBootstrap());
    kafka.start();

    sendEvents();
    awaitExact(toPostgres, this::inPostgres);
    awaitExact(toKafka, this::inKafka);
    assertThat(started).noneMatch(job -> (job.stdout() + job.stderr()).contains("s3cret"));
    assertThat(Folders.contents(directory.resolve("checkpoints")).values())
        .isNotEmpty()
        .noneMatch(bytes -> bytes.contains("s3cret"));
  }

  /** Sends events for some windows, and then one in each partition that closes them. */
  private void sendEvents() {
    List<ProducerRecord<String, String>> records = new ArrayList<>();
    for (long end = seconds + 300; seconds < end; seconds++) {
      for (int i = 0; i < 30; i++) {
        records.add(event(random.nextInt(PARTITIONS)));
      }
    }
    for (int partition = 0; partition < PARTITIONS; partition++) {
      records.add(event(partition));
    }
    kafka.send(records);
  }

  private ProducerRecord<String, String> event(int partition) {
    String key = "key" + random.nextInt(20);
    expected.merge(seconds / 10 * 10 + "|" + key, 1, Integer::sum);
    return new ProducerRecord<>(input, partition, null, Events.json(key, seconds));
  }

  private void awaitExact(Child job, Callable<List<String>> results) throws Exception {
    List<String> closed =
        expected.entrySet().stream()
            .filter(entry -> !entry.getKey().startsWith(seconds + "|"))
            .map(entry -> entry.getKey() + "|" + entry.getValue())
            .sorted()
            .toList();
    job.await("all results", () -> results.call().size() >= closed.size());
    assertThat(results.call().stream().sorted().toList()).isEqualTo(closed);
  }

  private static void awaitWarning(Child job, String warning) {
    job.await("the warning " + warning, () -> job.stderr().contains(warning));
  }

  private List<String> inPostgres() {
    return postgres.hasTable("counts")
        ? postgres.query("SELECT extract(epoch FROM window_start)::int, key, count FROM counts")
        : List.of();
  }

  private List<String> inKafka() throws IOException {
    ObjectMapper json = new ObjectMapper();
    List<String> results = new ArrayList<>();
    for (String value : kafka.values(output)) {
      JsonNode row = json.readTree(value);
      long start = Instant.parse(row.get("window_start").asText()).getEpochSecond();
      results.add(start + "|" + row.get("key").asText() + "|" + row.get("count"));
    }
    return results;
  }

  private Child startToPostgres() {
    return start("postgres", postgres.url(), "--table=counts", "--explain=json");
  }

  private Child startToKafka() {
    return start("kafka", secureUrl(output));
  }

  private Child start(String name, String target, String... flags) {
    List<String> arguments = new ArrayList<>(Events.aggregate(secureUrl(input), flags));
    arguments.addAll(List.of("--key=key", "--output", target, "--kafka-config=client.properties"));
    arguments.addAll(
        List.of("--checkpoint-dir=checkpoints/" + name, "--checkpoint-interval=500ms"));
    // No partition may count as idle just because this test is slow to fill it.
    arguments.add("--idle-timeout=1h");
    Child job = Tidemark.start(directory, arguments);
    started.add(job);
    return job;
  }

  private String secureUrl(String topic) {
    return "kafka://" + kafka.secureBootstrap() + "/" + topic;
  }
}
