package dev.tidemark.cli;

import dev.tidemark.cli.job.Mistake;
import dev.tidemark.runner.checkpoint.CheckpointSummary;
import dev.tidemark.runner.checkpoint.CheckpointSummary.Step;
import dev.tidemark.runner.console.Times;
import java.nio.file.Path;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "state",
    header = "Print the watermarks, source positions and state rows of a checkpoint.",
    footer = "  tidemark state checkpoints/")
@SuppressWarnings("NullAway.Init") // picocli fills in the directory.
final class StateCommand implements Runnable {
  @Parameters(
      paramLabel = "DIR",
      description = "A job's checkpoint directory. The job may be running.")
  private Path directory;

  @Option(names = "--all", description = "Show the steps inside sinks and other libraries too.")
  private boolean all;

  @Override
  public void run() {
    if (!CheckpointSummary.exists(directory)) {
      throw new Mistake(directory + " holds no checkpoint");
    }
    CheckpointSummary checkpoint = CheckpointSummary.read(directory);
    print(
        "Checkpoint %d, taken at %s %s (format %d, %,d bytes)",
        checkpoint.id(),
        checkpoint.time(),
        checkpoint.finished() ? "when the job finished" : "before batch " + checkpoint.batch(),
        checkpoint.format(),
        checkpoint.bytes());
    for (Step step : checkpoint.steps()) {
      if (all || !step.internal()) {
        print(step);
      }
    }
  }

  private void print(Step step) {
    System.out.println();
    print("%s", all ? step.name() : step.label());
    print("  watermark: %s", Times.text(step.watermark()));
    step.positions().forEach(position -> print("  position: %s", position));
    if (step.positions().isEmpty()) {
      print("  state rows: %,d", step.stateRows());
    }
    step.firstRows().forEach(row -> print("    %s", row));
    if (step.stateRows() > step.firstRows().size()) {
      print("    and %,d more", step.stateRows() - step.firstRows().size());
    }
  }

  /** Keys are users' text, whose control characters must not reach the terminal. */
  private static void print(String format, Object... values) {
    System.out.println(String.format(Locale.ROOT, format, values).replaceAll("\\p{Cc}", "?"));
  }
}
