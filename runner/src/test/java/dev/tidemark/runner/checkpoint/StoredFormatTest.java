package dev.tidemark.runner.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.runner.support.Directories;
import dev.tidemark.runner.support.Jobs;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every later release must resume from these checkpoints. They are never written again. */
class StoredFormatTest {
  @TempDir Path directory;

  @Test
  void resumesFromFormat1() throws Exception {
    Directories.copy(Path.of(getClass().getResource("/checkpoints/format-1").toURI()), directory);
    assertThat(CheckpointSummary.read(directory).steps())
        .flatMap(CheckpointSummary.Step::positions)
        .contains("split 0: 3 batches", "restriction [2, 5)")
        .anyMatch(position -> position.matches("[0-3] of 4 splits and [1-9]\\d+ rows read"));

    FixtureJob job = new FixtureJob(directory, true);
    Jobs.run(job.pipeline);

    // The checkpoint holds 1, 11, 17, 12 and 25. Then come 12, which is a repeat, and 14.
    assertThat(job.results("fixed"))
        .containsExactly("[11, 17, 12, 14]", "[11, 17, 12, 14]", "[25]");
    assertThat(job.paneIndexes("fixed")).containsExactly(1L, 2L, 0L);
    assertThat(job.results("sliced")).containsExactly("55", "79", "25");
    assertThat(job.results("sessions")).containsExactly("54", "25");
    assertThat(job.results("merging")).containsExactly("54", "25");
    assertThat(job.results("state"))
        .containsExactly(
            "clock at 30000",
            "tag at 15",
            "[1, [1, 11, 12, 14, 17, 25], [1], [1=2], [1=3], 4, 80]");
    assertThat(String.join(" ", job.results("residuals").stream().sorted().toList()))
        .isEqualTo(
            "11:2 11:3 11:4 12:2 12:3 12:4 14:1 14:2 14:3 14:4 17:2 17:3 17:4 1:2 1:3 1:4"
                + " 25:2 25:3 25:4");
    assertThat(job.results("waiting"))
        .containsExactlyInAnyOrder("11 of 54", "17 of 54", "12 of 54", "14 of 54", "25 of 25");
    assertThat(job.results("side input")).containsExactly("14 of 1");
    assertThat(job.results("bounded"))
        .containsExactly(String.valueOf(FixtureJob.NUMBERS * (FixtureJob.NUMBERS - 1) / 2));
  }
}
