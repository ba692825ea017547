package dev.tidemark.dashboard;

import dev.tidemark.runner.console.TraceFormat;
import dev.tidemark.runner.inspect.BatchReport;
import dev.tidemark.runner.inspect.CheckpointReport;
import dev.tidemark.runner.inspect.Inspector;
import dev.tidemark.runner.inspect.JobGraph;
import dev.tidemark.runner.inspect.JobListener;
import dev.tidemark.runner.inspect.ReportRequest;
import java.util.Objects;
import org.apache.beam.sdk.PipelineResult;
import org.jspecify.annotations.Nullable;

/**
 * The dashboard's listener. It gathers batches into a {@link Frame} and, as often as the {@link
 * Pace} allows, looks at the job's state and adds both to the history. What it does for a job is
 * the same whether or not a page is open, but for searches.
 */
final class Sampler implements JobListener {
  private static final int STATE_ROWS = 100;
  private static final ReportRequest LOOK =
      new ReportRequest(0, 0, STATE_ROWS, 0, true, step -> true, null);

  private final History history;
  private final StateSearch search;
  private final Runnable atStart;
  private final Runnable atEnd;
  private final Pace pace = new Pace(System.nanoTime());
  private Frame frame = new Frame();
  private @Nullable Inspector inspector;
  private @Nullable TraceFormat format;

  Sampler(History history, StateSearch search, Runnable atStart, Runnable atEnd) {
    this.history = history;
    this.search = search;
    this.atStart = atStart;
    this.atEnd = atEnd;
  }

  @Override
  public void onInspect(Inspector jobInspector) {
    inspector = jobInspector;
  }

  @Override
  public void onStart(JobGraph graph) {
    format = new TraceFormat(graph);
    history.start(format.job());
    atStart.run();
  }

  @Override
  public ReportRequest request() {
    return frame.request();
  }

  @Override
  public void onBatch(BatchReport report) {
    if (!report.idle()) {
      frame.add(report);
    }
    long now = System.nanoTime();
    if (!frame.isEmpty() && pace.allows(now, frame.isSmall())) {
      pace.looked(now, Pace.costOf(this::publish));
    }
    search.serve(request -> format().batch(look(request)));
  }

  @Override
  public void onCheckpoint(CheckpointReport report) {
    history.addCheckpoint(format().checkpoint(report));
  }

  @Override
  public void onEnd(PipelineResult.State state, @Nullable Throwable failure) {
    try {
      if (!frame.isEmpty()) {
        publish();
      }
    } catch (RuntimeException e) {
      // A job that was cut off in mid-batch may have left state that cannot be listed.
      System.err.println("The dashboard cannot show the job's last batches: " + e);
    } finally {
      history.end(state.name(), failure == null ? null : failure.toString());
      search.close();
      atEnd.run();
    }
  }

  private void publish() {
    history.add(format().batch(frame.with(look(LOOK))).put("firstBatch", frame.firstBatch()));
    frame = new Frame();
  }

  private BatchReport look(ReportRequest request) {
    return Objects.requireNonNull(inspector).look(request);
  }

  private TraceFormat format() {
    return Objects.requireNonNull(format);
  }
}
