package dev.tidemark.cli.run;

import dev.tidemark.io.IoMetrics;
import dev.tidemark.runner.TidemarkResult;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.PipelineResult.State;

/** The line that closes a job. */
final class Summary {
  private Summary() {}

  static String of(PipelineResult job, State state, boolean countsResults, Duration took) {
    List<String> facts = new ArrayList<>();
    addIfAny(facts, Counters.total(job, IoMetrics.ROWS), "row", "read");
    if (countsResults) {
      facts.add(count(Counters.total(job, IoMetrics.RESULTS), "result", "written"));
    }
    facts.add(count(dropped(job), "late row", "dropped"));
    addIfAny(facts, Counters.total(job, IoMetrics.REJECTED), "bad row", "rejected");
    addIfAny(facts, Counters.total(job, IoMetrics.AHEAD_OF_CLOCK), "row", "ahead of the clock");
    String ending =
        switch (state) {
          case DONE -> "Done";
          case DRAINED -> "Drained";
          case STOPPED -> "Stopped at a checkpoint, which the same command resumes from,";
          default -> "Cancelled, with its results incomplete,";
        };
    return String.format(
        Locale.ROOT,
        "%s after %.1f s: %s",
        ending,
        took.toMillis() / 1000.0,
        String.join(", ", facts));
  }

  private static long dropped(PipelineResult job) {
    return job instanceof TidemarkResult own
        ? own.droppedRows().values().stream().mapToLong(Long::longValue).sum()
        : Counters.droppedByBeam(job);
  }

  private static void addIfAny(List<String> facts, long count, String thing, String fate) {
    if (count > 0) {
      facts.add(count(count, thing, fate));
    }
  }

  private static String count(long count, String thing, String fate) {
    return String.format(Locale.ROOT, "%,d %s%s %s", count, thing, count == 1 ? "" : "s", fate);
  }
}
