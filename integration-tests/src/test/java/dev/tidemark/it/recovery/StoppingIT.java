package dev.tidemark.it.recovery;

import static dev.tidemark.it.support.Events.HEADER;
import static dev.tidemark.it.support.Events.aggregate;
import static dev.tidemark.it.support.Events.json;
import static dev.tidemark.it.support.Events.result;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.it.support.Child;
import dev.tidemark.it.support.Folders;
import dev.tidemark.it.support.Tidemark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Signals to a live job, which follows a file whose second window is still open. */
class StoppingIT {
  @TempDir private Path directory;
  private Path events;

  @BeforeEach
  void writeEvents() throws IOException {
    events =
        Files.write(
            directory.resolve("e.jsonl"), List.of(json("a", 1), json("a", 11), json("a", 12)));
  }

  @Test
  void withoutCheckpointsSigtermWritesTheOpenWindows() {
    try (Child job = follow()) {
      job.await("the first window", () -> job.stdout().contains(result(0, 1)));

      job.terminate();

      assertThat(job.stdout().lines()).containsExactly(HEADER, result(0, 1), result(10, 2));
    }
  }

  @Test
  void withCheckpointsSigtermKeepsTheOpenWindowsAndTheWatermark() throws IOException {
    String[] flags = {"--checkpoint-dir=state", "--checkpoint-interval=100ms", "--output=out/"};
    try (Child job = follow(flags)) {
      job.await("the first window", () -> !results().isEmpty());
      job.terminate();
    }
    assertThat(results()).containsExactly(result(0, 1));

    Files.write(events, List.of(json("late", 2), json("a", 13), json("a", 20)), APPEND);
    try (Child job = follow(flags)) {
      job.await("the second window", () -> results().size() > 1);
      job.terminate();
      assertThat(job.stderr()).containsPattern("\\b1 late rows? dropped");
    }
    assertThat(results()).containsExactly(result(0, 1), result(10, 3));
  }

  @Test
  void aSecondProcessIsRefusedAndTheFirstGoesOn() throws IOException {
    try (Child first =
        follow("--checkpoint-dir=state", "--checkpoint-interval=100ms", "--output=out/")) {
      first.await("the first window", () -> !results().isEmpty());

      try (Child second = follow("--checkpoint-dir=state", "--output=out/")) {
        assertThat(second.awaitExit()).isEqualTo(1);
        assertThat(second.stderr())
            .contains("state")
            .containsIgnoringCase("another")
            .doesNotContain("\tat ");
      }

      Files.write(events, List.of(json("a", 20)), APPEND);
      first.await("the second window", () -> results().size() > 1);
      assertThat(results()).containsExactly(result(0, 1), result(10, 2));
    }
  }

  private Child follow(String... flags) {
    List<String> arguments = new ArrayList<>(aggregate(events.toString(), flags));
    arguments.add("--follow");
    return Tidemark.start(directory, arguments);
  }

  private List<String> results() throws IOException {
    return Folders.lines(directory.resolve("out"), 1);
  }
}
