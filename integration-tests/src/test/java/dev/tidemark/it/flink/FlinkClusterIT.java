package dev.tidemark.it.flink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.it.support.Child;
import dev.tidemark.it.support.KafkaBroker;
import dev.tidemark.it.support.Project;
import dev.tidemark.it.support.Tidemark;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** The same jobs on the embedded runner and on a real Flink cluster give the same results. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FlinkClusterIT {
  private static final Path JOBS =
      Project.root().resolve("integration-tests/src/test/resources/flink");
  private static final int USERS = 7;

  @TempDir static Path clusterDirectory;
  private static FlinkCluster cluster;

  @TempDir Path directory;

  @BeforeAll
  static void startCluster() throws IOException {
    cluster = new FlinkCluster(clusterDirectory);
  }

  @AfterAll
  static void stopCluster() {
    cluster.close();
  }

  @Test
  void aFileAggregationAndItsReplayOnTheLocalCluster() throws IOException {
    Random random = new Random(8);
    List<String> rows = new ArrayList<>(List.of("user,at,amount"));
    for (int i = 0; i < 5000; i++) {
      rows.add(
          "u%d,%d,%d.%d"
              .formatted(
                  random.nextInt(USERS),
                  random.nextInt(600),
                  random.nextInt(99),
                  random.nextInt(9)));
    }
    Files.write(directory.resolve("rows.csv"), rows);
    String job =
        "aggregate rows.csv --time at --key user --window sliding:60s/20s --agg count,sum:amount";

    String embedded = run(job, List.of());
    run(job + " --output cluster.csv", cluster.flags());

    assertThat(embedded).hasLineCount(1 + 32 * USERS);
    assertThat(directory.resolve("cluster.csv")).hasContent(embedded);

    run(job + " --watermark 1h --output parts/", List.of("--runner=FlinkRunner"));

    List<String> replayed = new ArrayList<>();
    for (File part : directory.resolve("parts").toFile().listFiles()) {
      Files.readAllLines(part.toPath()).stream().skip(1).forEach(replayed::add);
    }
    assertThat(replayed).containsExactlyInAnyOrderElementsOf(embedded.lines().skip(1).toList());
  }

  @Test
  void aDStreamWordCount() throws IOException {
    Files.copy(JOBS.resolve("WordCount.java"), directory.resolve("WordCount.java"));
    String job = "java WordCount.java %s --stopAfterBatches=4";

    run(job.formatted(directory.resolve("embedded")), List.of());
    run(job.formatted(directory.resolve("cluster")), cluster.flags());

    assertThat(batches("embedded"))
        .containsExactly(
            List.of("(and,1)", "(ebb,2)", "(flood,1)"),
            List.of("(slack,1)"),
            List.of("(and,1)", "(flood,2)"))
        .isEqualTo(batches("cluster"));
  }

  @Test
  void aStockBeamProgram() throws IOException {
    Path sample = JOBS.resolveSibling("new-user/src/main/java/FirstPipeline.java");
    String counts = directory.resolve("counts.txt").toString();
    Files.writeString(
        directory.resolve("First.java"), Files.readString(sample).replace("counts.txt", counts));

    run("java First.java", cluster.flags());

    assertThat(Files.readAllLines(Path.of(counts))).containsExactlyInAnyOrder("ebb,2", "flood,1");
  }

  /** Last, because it leaves the cluster short of a TaskManager and with a job still running. */
  @Test
  @Order(Integer.MAX_VALUE)
  void aKafkaJobFileEvenIfATaskManagerIsKilled() {
    KafkaBroker kafka = KafkaBroker.shared();
    String input = kafka.createTopic("purchases", 2);
    String fromCluster = kafka.createTopic("cluster-totals", 1);
    String fromEmbedded = kafka.createTopic("embedded-totals", 1);

    try (Child job = startKafkaJob(kafka, input, fromCluster, cluster.flags())) {
      // The window that starts at second 50 stays open across the kill.
      send(kafka, input, 0, 55);
      job.await("five windows came out", () -> kafka.values(fromCluster).size() >= 5 * USERS);
      int completed = cluster.checkpoints("completed");
      job.await("a checkpoint held them", () -> cluster.checkpoints("completed") > completed);
      send(kafka, input, 55, 75);
      cluster.killTaskManager();
      send(kafka, input, 75, 105);
      job.await("the job was restored", () -> cluster.checkpoints("restored") > 0);
      job.await(
          "ten windows came out",
          () -> kafka.values(fromCluster).stream().distinct().count() >= 10 * USERS);
    }
    try (Child job = startKafkaJob(kafka, input, fromEmbedded, List.of("--checkpoint-dir=state"))) {
      job.await("ten windows came out", () -> kafka.values(fromEmbedded).size() >= 10 * USERS);
    }

    assertThat(kafka.values(fromCluster))
        .allMatch(result -> result.contains("\"count\":20,"))
        .containsExactlyInAnyOrderElementsOf(kafka.values(fromEmbedded));
  }

  /** Sends a purchase of each user in each second to both partitions. */
  private static void send(KafkaBroker kafka, String topic, int fromSecond, int toSecond) {
    List<String> purchases =
        IntStream.range(fromSecond * USERS, toSecond * USERS)
            .mapToObj(
                i ->
                    "{\"user\":\"u%d\",\"at\":\"%s\",\"cents\":%d}"
                        .formatted(i % USERS, Instant.ofEpochSecond(i / USERS), i))
            .toList();
    kafka.send(topic, 0, purchases);
    kafka.send(topic, 1, purchases);
  }

  private Child startKafkaJob(KafkaBroker kafka, String input, String output, List<String> flags) {
    return Tidemark.start(
        directory,
        Map.of("BROKER", kafka.bootstrap(), "INPUT", input, "OUTPUT", output),
        Stream.concat(Stream.of("run", JOBS.resolve("kafka-job.yaml").toString()), flags.stream())
            .toList());
  }

  private String run(String job, List<String> flags) {
    try (Child child =
        Tidemark.start(
            directory, Stream.concat(Stream.of(job.split(" ")), flags.stream()).toList())) {
      return child.awaitSuccess().stdout();
    }
  }

  /** The sorted lines of each batch that has any. */
  private List<List<String>> batches(String prefix) throws IOException {
    List<List<String>> batches = new ArrayList<>();
    try (Stream<Path> all = Files.list(directory)) {
      for (Path batch :
          all.filter(path -> path.getFileName().toString().startsWith(prefix)).sorted().toList()) {
        batches.add(Files.readAllLines(batch.resolve("part-00000")).stream().sorted().toList());
      }
    }
    batches.removeIf(List::isEmpty);
    return batches;
  }
}
