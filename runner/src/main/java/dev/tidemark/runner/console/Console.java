package dev.tidemark.runner.console;

import dev.tidemark.runner.inspect.BatchReport;
import dev.tidemark.runner.inspect.CheckpointReport;
import dev.tidemark.runner.inspect.Inspector;
import dev.tidemark.runner.inspect.JobGraph;
import dev.tidemark.runner.inspect.JobListener;
import dev.tidemark.runner.inspect.OperatorReport;
import dev.tidemark.runner.inspect.ReportRequest;
import dev.tidemark.runner.inspect.ViewOptions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.beam.sdk.PipelineResult;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/** The listener behind {@code --explain}: picks the batches, steps and keys that are printed. */
final class Console implements JobListener {
  private static final int TABLE_ROWS = 20;
  private static final int JSON_WRITTEN_ROWS = 100_000;
  private static final int JSON_ROWS = 1_000;
  private static final int JSON_ARRIVALS = 100;
  private static final int MAX_CHECKPOINTS = 100;

  /** A watermark that follows the clock moves in every batch. Alone, a smaller move is no news. */
  private static final long WATERMARK_NEWS_MILLIS = 1000;

  /** A bounded job's batches are accidents of timing: those that only read are shown this often. */
  private static final long BOUNDED_PROGRESS_MILLIS = 10_000;

  /** What was last printed for a step. */
  private record Shown(long watermark, long stateRows, long timers) {
    Shown(OperatorReport step) {
      this(step.watermark().getMillis(), step.state().total(), step.timers().total());
    }
  }

  /** What is known once the job has started. */
  private record Session(Format format, Output output, ReportRequest state, boolean bounded) {}

  private final ViewOptions options;
  private final boolean json;
  private final Map<String, Shown> shown = new HashMap<>();
  private final List<CheckpointReport> checkpoints = new ArrayList<>();
  private ReportRequest request = ReportRequest.TOTALS;
  private @Nullable Instant progressShown;
  private @Nullable Inspector inspector;
  private @Nullable Session session;

  Console(ViewOptions options) {
    this.options = options;
    this.json = "json".equals(options.getExplain());
    if (!json && options.getExplain() != null && !"table".equals(options.getExplain())) {
      throw new IllegalArgumentException(
          "--explain must be table or json, not '" + options.getExplain() + "'");
    }
    if (rows(0) < 0) {
      throw new IllegalArgumentException("The rows to explain must be 0 or more, not " + rows(0));
    }
  }

  @Override
  public void onInspect(Inspector jobInspector) {
    inspector = jobInspector;
  }

  @Override
  public void onStart(JobGraph graph) {
    StepNames names = new StepNames(graph);
    int rows = rows(json ? JSON_ROWS : TABLE_ROWS);
    request =
        new ReportRequest(
            json ? rows(JSON_WRITTEN_ROWS) : rows,
            rows,
            0,
            json ? JSON_ARRIVALS : 1,
            false,
            steps(names),
            keys());
    session =
        new Session(
            json ? new TraceFormat(graph) : new TableFormat(names),
            Output.open(options.getExplainFile()),
            new ReportRequest(0, 0, rows, 0, json, request.steps(), request.keys()),
            !graph.unbounded());
  }

  @Override
  public ReportRequest request() {
    return request;
  }

  @Override
  public void onBatch(BatchReport events) {
    if (events.idle() || session == null || (session.bounded() && isMereProgress(events))) {
      return;
    }
    BatchReport report = join(events, Objects.requireNonNull(inspector).look(session.state()));
    if (hasEvents(report) || report.operators().stream().anyMatch(this::hasNews)) {
      session.output().write(session.format().print(report, checkpoints));
      checkpoints.clear();
      report.operators().forEach(step -> shown.put(step.name(), new Shown(step)));
    }
  }

  @Override
  public void onCheckpoint(CheckpointReport report) {
    if (checkpoints.size() == MAX_CHECKPOINTS) {
      checkpoints.remove(0);
    }
    checkpoints.add(report);
  }

  @Override
  public void onEnd(PipelineResult.State state, @Nullable Throwable failure) {
    if (session != null) {
      session.output().close();
    }
  }

  private boolean isMereProgress(BatchReport report) {
    Instant now = report.processingTime();
    if (progressShown != null
        && now.getMillis() - progressShown.getMillis() >= BOUNDED_PROGRESS_MILLIS) {
      progressShown = now;
      return false;
    }
    progressShown = Objects.requireNonNullElse(progressShown, now);
    return !hasEvents(report);
  }

  private static boolean hasEvents(BatchReport report) {
    return report.written().stream().anyMatch(written -> written.rows().total() > 0)
        || report.operators().stream()
            .anyMatch(step -> step.panes().total() + step.dropped().total() > 0);
  }

  private boolean hasNews(OperatorReport step) {
    Shown now = new Shown(step);
    Shown last = shown.get(step.name());
    boolean moved =
        last == null
            ? !Times.isStart(step.watermark())
            : now.watermark() - last.watermark() >= WATERMARK_NEWS_MILLIS;
    return moved
        || !step.arrivals().isEmpty()
        || step.merges().total() > 0
        || now.stateRows() != (last == null ? 0 : last.stateRows())
        || now.timers() != (last == null ? 0 : last.timers());
  }

  /** The chosen steps' events, with their state, which is not worth listing for an idle batch. */
  private BatchReport join(BatchReport events, BatchReport state) {
    return new BatchReport(
        events.batch(),
        events.processingTime(),
        false,
        events.written().stream().filter(rows -> request.steps().test(rows.step())).toList(),
        IntStream.range(0, events.operators().size())
            .mapToObj(i -> join(events.operators().get(i), state.operators().get(i)))
            .filter(step -> request.steps().test(step.name()))
            .toList(),
        state.steps());
  }

  private static OperatorReport join(OperatorReport events, OperatorReport state) {
    return new OperatorReport(
        events.name(),
        events.watermark(),
        events.holder(),
        events.panes(),
        events.dropped(),
        events.merges(),
        state.state(),
        state.timers(),
        events.arrivals());
  }

  private int rows(int byDefault) {
    return Objects.requireNonNullElse(options.getExplainRows(), byDefault);
  }

  private Predicate<String> steps(StepNames names) {
    List<String> wanted = options.getExplainStep();
    if (wanted == null || wanted.isEmpty()) {
      return step -> true;
    }
    Set<String> steps = new HashSet<>();
    wanted.forEach(name -> steps.addAll(names.find(name)));
    return steps::contains;
  }

  private @Nullable Predicate<@Nullable Object> keys() {
    List<String> wanted = options.getExplainKey();
    if (wanted == null || wanted.isEmpty()) {
      return null;
    }
    Set<String> keys = new HashSet<>(wanted);
    // Beam splits an option at commas, so a key that holds one arrives in pieces.
    keys.add(String.join(",", wanted));
    return key ->
        Values.keyParts(key).stream().anyMatch(keys::contains) || keys.contains(Values.key(key));
  }
}
