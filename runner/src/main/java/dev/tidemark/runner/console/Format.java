package dev.tidemark.runner.console;

import dev.tidemark.runner.inspect.BatchReport;
import dev.tidemark.runner.inspect.CheckpointReport;
import java.util.List;

/** One way to print the batches of a job. */
interface Format {
  /** The text of one batch, and of the checkpoints since the last one that was printed. */
  String print(BatchReport report, List<CheckpointReport> checkpoints);
}
