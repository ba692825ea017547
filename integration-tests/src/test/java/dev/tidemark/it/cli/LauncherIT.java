package dev.tidemark.it.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.it.support.Child;
import dev.tidemark.it.support.Ports;
import dev.tidemark.it.support.Project;
import dev.tidemark.it.support.Tidemark;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only a real process shows: pipes, signals and the class path. */
class LauncherIT {
  private static final String WINDOWS = " --time at --window fixed:10s --watermark 0s";

  @TempDir Path directory;

  @Test
  void aPlainJobBuildsNothingAndOpensNoOptionalJar() throws IOException {
    Files.writeString(directory.resolve("rows.csv"), "at\n1\n");
    Map<String, String> logging = Map.of("TIDEMARK_JAVA_OPTS", "-Xlog:class+load:file=classes.log");

    try (Child job = Tidemark.start(directory, logging, words("aggregate rows.csv"))) {
      assertThat(job.awaitSuccess().stderr()).startsWith("Done after ").hasLineCount(1);
    }

    assertThat(directory.resolve("classes.log"))
        .content()
        .doesNotContain("/optional/")
        .containsPattern("dev.tidemark.runner.TidemarkRunner source: shared objects file");
  }

  @Test
  void theClassPathHoldsTheLibrariesAndNotTheCommand() {
    assertThat(Child.run("classpath", directory, Tidemark.command(words("classpath"))))
        .contains("tidemark-runner", "tidemark-io", "tidemark-dstream", "tidemark-default-runner")
        .doesNotContain("tidemark-cli", "picocli", "kafka", "flink", "calcite", "dashboard");
    assertThat(Child.run("classpath", directory, Tidemark.command(words("classpath --with kafka"))))
        .contains("kafka-clients")
        .doesNotContain("flink");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"--key at", "--follow" + WINDOWS, "--follow --explain --batch-rows 10" + WINDOWS})
  void headEndsTheJobQuietly(String flags) throws IOException {
    Files.write(
        directory.resolve("rows.csv"),
        IntStream.range(-1, 200_000).mapToObj(second -> second < 0 ? "at" : "" + second).toList());
    String script = "set -o pipefail; \"$0\" aggregate rows.csv " + flags + " | head -n 2";

    try (Child pipe =
        Child.start(
            "head",
            directory,
            List.of("bash", "-c", script, Project.root().resolve("tidemark").toString()))) {
      assertThat(pipe.awaitSuccess().stdout()).hasLineCount(2);
      assertThat(pipe.stderr()).isEmpty();
    }
  }

  @Test
  void aSignalDrainsTheOpenWindowsAndPrintsTheSummary() throws IOException {
    try (Child job = Tidemark.start(directory, words("aggregate -" + WINDOWS))) {
      job.stdin().write("at\n1\n2\n15\n".getBytes(UTF_8));
      job.stdin().flush();
      job.await("the first window came out", () -> job.stdout().contains("00:00:10Z,2"));

      job.signal("TERM");

      assertThat(job.awaitSuccess().stdout()).endsWith("1970-01-01T00:00:20Z,1\n");
      assertThat(job.stderr()).contains("3 rows read, 2 results written, 0 late rows dropped");
    }
  }

  @Test
  void withCheckpointsASignalKeepsTheOpenWindowsForStateToShow() throws IOException {
    Files.writeString(directory.resolve("rows.csv"), "user,at\nada,1\nbo,15\n");
    List<String> command =
        words("aggregate rows.csv --follow --key user --checkpoint-dir state" + WINDOWS);
    try (Child job = Tidemark.start(directory, command)) {
      job.await("the first window came out", () -> job.stdout().contains("ada,1"));

      assertThat(job.terminate()).isZero();
      assertThat(job.stdout()).doesNotContain("bo");
      assertThat(job.stderr()).contains("Stopped at a checkpoint");
    }

    assertThat(Child.run("state", directory, Tidemark.command(words("state state"))))
        .contains("ReadFromFiles", "position: ", "Aggregate", "15 seconds", "bo")
        .doesNotContain("WriteToStdout");
  }

  @Test
  void viewServesASavedRunUntilItIsToldToEnd() throws IOException {
    Files.writeString(directory.resolve("rows.csv"), "user,at\nada,1\n");
    List<String> explain = words("aggregate rows.csv --key user --explain=json" + WINDOWS);
    Files.writeString(
        directory.resolve("trace.jsonl"), Child.run("trace", directory, Tidemark.command(explain)));
    int port = Ports.free();

    try (Child view = Tidemark.start(directory, words("view trace.jsonl --port " + port))) {
      view.await("it was served", () -> view.stderr().contains("until Ctrl-C"));
      URI batches = URI.create("http://" + Ports.HOST + ":" + port + "/api/batches");
      try (InputStream answer = batches.toURL().openStream()) {
        assertThat(answer).asString(UTF_8).contains("ada");
      }
      assertThat(view.terminate()).isZero();
    }
  }

  private static List<String> words(String command) {
    return List.of(command.split(" "));
  }
}
