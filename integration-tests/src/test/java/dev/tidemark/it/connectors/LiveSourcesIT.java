package dev.tidemark.it.connectors;

import static dev.tidemark.it.support.Events.HEADER;
import static dev.tidemark.it.support.Events.aggregate;
import static dev.tidemark.it.support.Events.json;
import static dev.tidemark.it.support.Events.result;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.it.support.Child;
import dev.tidemark.it.support.KafkaBroker;
import dev.tidemark.it.support.LineServer;
import dev.tidemark.it.support.Ports;
import dev.tidemark.it.support.Tidemark;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Faults that users of other engines have met with live sources, through the command line. */
class LiveSourcesIT {
  @TempDir private Path directory;

  @Test
  void anEmptyPartitionIsNamedAsTheHolderUntilItIsIdle() {
    KafkaBroker kafka = KafkaBroker.shared();
    String topic = kafka.createTopic("idle", 2);
    kafka.send(topic, 0, json("a", 1), json("a", 25));

    try (Child job = start(kafka.url(topic), "--explain", "--idle-timeout=1h")) {
      job.await("the holder", () -> job.stdout().contains("partition 1 of topic " + topic));
    }
    try (Child job = start(kafka.url(topic), "--idle-timeout=200ms")) {
      job.await("the first window", () -> job.stdout().contains(result(0, 1)));
      // Had the idle watermark gone on, this row would be late.
      kafka.send(topic, 1, json("a", 26), json("a", 30));
      job.await("the second window", () -> job.stdout().lines().count() == 3);
      assertThat(job.stdout().lines()).containsExactly(HEADER, result(0, 1), result(20, 2));
    }
  }

  @Test
  void oneFastClockAndOneBadMessageCostNoOtherRow() {
    KafkaBroker kafka = KafkaBroker.shared();
    String topic = kafka.createTopic("clock", 1);
    long tomorrow = Instant.now().getEpochSecond() / 10 * 10 + 86_400;
    kafka.send(topic, 0, json("a", tomorrow), "not JSON");

    try (Child job = start(kafka.url(topic))) {
      job.await("the report", () -> job.stderr().contains("ahead of the clock"));
      List<String> rows = new ArrayList<>();
      for (int at = 1; at <= 10; at++) {
        rows.add(json("a", at));
      }
      kafka.send(topic, 0, rows);
      job.await("the first window", () -> job.stdout().contains(result(0, 9)));
      job.terminate();

      assertThat(job.stdout().lines())
          .containsExactly(HEADER, result(0, 9), result(10, 1), result(tomorrow, 1));
      assertThat(job.stderr()).contains("partition 0 of topic " + topic);
    }
  }

  @Test
  void aSocketMayStartLateAndDropInMidLine() throws IOException {
    int port = Ports.free();
    try (Child job = start("tcp://" + Ports.HOST + ":" + port)) {
      job.await("a word of the server", () -> job.stderr().contains(Ports.HOST + ":" + port));
      try (LineServer server = new LineServer(port)) {
        server.sendText(json("a", 1) + "\n" + json("a", 2));
        server.hangUp();
        server.send(json("a", 3), json("a", 10));
        job.await("the first window", () -> job.stdout().lines().count() == 2);
      }
      assertThat(job.stdout().lines()).containsExactly(HEADER, result(0, 3));
    }
  }

  @Test
  void aSocketDoesNotPretendToReplay() throws IOException {
    try (LineServer server = new LineServer()) {
      try (Child job = feed(server, "apple")) {
        job.terminate();
      }
      try (Child job = feed(server, "banana")) {
        job.kill();
      }
      try (Child job = feed(server, "cherry")) {
        assertThat(job.stdout()).contains("apple").doesNotContain("banana");
        assertThat(job.stderr()).contains("cannot replay");
      }
    }
  }

  /**
   * Starts a job that takes a checkpoint only when it is stopped, and gets a key into its state.
   */
  private Child feed(LineServer server, String key) throws IOException {
    server.hangUp();
    Child job =
        start(
            server.url(),
            "--key=key",
            "--explain",
            "--checkpoint-dir=state",
            "--checkpoint-interval=1h");
    server.send(json(key, 1));
    job.await(key, () -> job.stdout().contains(key));
    return job;
  }

  private Child start(String source, String... flags) {
    return Tidemark.start(directory, aggregate(source, flags));
  }
}
