package dev.tidemark.it.recovery;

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
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Jobs that cannot go on say why, and leave a checkpoint that still gives the right result. */
class FailureIT {
  private static final String[] GROWING_STATE = {
    "--window=global", "--batch-rows=1000", "--checkpoint-dir=state", "--checkpoint-interval=0s"
  };

  @TempDir private Path directory;

  @Test
  void changedInputIsRefusedAndNothingOnDiskChanges() throws IOException {
    Path rides = Rides.write(directory.resolve("rides"), 3000, 10);
    List<String> command = Rides.aggregate(rides, GROWING_STATE);
    finish(command);
    Files.writeString(rides.resolve("rides-1.csv"), "2024-01-01T00:00:00Z,zone1,1\n", APPEND);
    var before = Folders.contents(directory);

    try (Child job = Tidemark.start(directory, command)) {
      assertFails(job, "other input");
    }

    assertThat(Folders.contents(directory)).isEqualTo(before);
  }

  @Test
  void aFullDiskLeavesTheLastCheckpointUsable() throws IOException {
    // Every ride has a zone nearly to itself, so the state soon outgrows the limit on a file's
    // size.
    int rides = 100_000;
    List<String> command =
        Rides.aggregate(Rides.write(directory.resolve("rides"), rides, 1 << 30), GROWING_STATE);
    // The launcher may have files of its own to write first.
    finish(List.of("--version"));
    List<String> limited =
        new ArrayList<>(List.of("bash", "-c", "ulimit -f 400; exec \"$@\"", "-"));
    limited.addAll(Tidemark.command(command));

    try (Child job = Child.start("tidemark", directory, limited)) {
      assertFails(job, "File too large");
    }

    assertResumesWithAllRides(command, rides);
  }

  @Test
  void stateThatOutgrowsTheHeapResumesInALargerOne() throws IOException {
    int rides = 600_000;
    List<String> command =
        Rides.aggregate(
            Rides.write(directory.resolve("rides"), rides, 1 << 30),
            "--window=global",
            "--checkpoint-dir=state",
            "--checkpoint-interval=100ms");

    try (Child job = Tidemark.start(directory, Map.of("TIDEMARK_JAVA_OPTS", "-Xmx96m"), command)) {
      assertFails(job, "heap");
      assertThat(job.stderr())
          .containsIgnoringCase("aggregate")
          .containsPattern("\\d+ (state )?rows");
    }

    assertResumesWithAllRides(command, rides);
  }

  private void assertResumesWithAllRides(List<String> command, int rides) throws IOException {
    assertThat(finish(List.of("state", "state")).stdout()).contains("zone");
    finish(command);
    List<String> results = Folders.lines(directory.resolve("out"), 1);
    assertThat(results.stream().mapToInt(line -> Integer.parseInt(line.split(",", -1)[1])).sum())
        .isEqualTo(rides);
  }

  private static void assertFails(Child job, String cause) {
    assertThat(job.awaitExit()).as(job.stderr()).isEqualTo(1);
    assertThat(job.stderr()).contains(cause).doesNotContain("\tat ");
  }

  private Child finish(List<String> arguments) {
    try (Child job = Tidemark.start(directory, arguments)) {
      return job.awaitSuccess();
    }
  }
}
