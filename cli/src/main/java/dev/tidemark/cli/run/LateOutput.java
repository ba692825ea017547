package dev.tidemark.cli.run;

import static java.util.Objects.requireNonNull;

import dev.tidemark.io.InputException;
import dev.tidemark.io.sink.LateRows;
import dev.tidemark.runner.inspect.BatchReport;
import dev.tidemark.runner.inspect.JobGraph;
import dev.tidemark.runner.inspect.JobListener;
import dev.tidemark.runner.inspect.OperatorReport;
import dev.tidemark.runner.inspect.ReportRequest;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.beam.sdk.PipelineResult;
import org.jspecify.annotations.Nullable;

/** Writes the rows that came too late to a file. */
final class LateOutput implements JobListener {
  private final Path path;
  private final boolean append;
  private @Nullable LateRows file;

  LateOutput(Path path, boolean append) {
    this.path = path;
    this.append = append;
  }

  /** The file is opened no earlier, so that a job that is refused changes nothing. */
  @Override
  public void onStart(JobGraph graph) {
    file = LateRows.open(path, append);
  }

  @Override
  public ReportRequest request() {
    return ReportRequest.DROPS;
  }

  @Override
  public void onBatch(BatchReport report) {
    for (OperatorReport step : report.operators()) {
      if (step.dropped().total() > 0) {
        step.dropped().rows().forEach(row -> requireNonNull(file).add(row.value()));
        requireNonNull(file).flush();
      }
    }
  }

  @Override
  public void beforeCheckpoint() {
    requireNonNull(file).sync();
  }

  @Override
  public void onEnd(PipelineResult.State state, @Nullable Throwable failure) {
    if (file != null) {
      try {
        file.close();
      } catch (IOException e) {
        throw new InputException("write " + path, e);
      }
    }
  }
}
