package dev.tidemark.runner.console;

import dev.tidemark.runner.inspect.BatchReport;
import dev.tidemark.runner.inspect.Holder;
import dev.tidemark.runner.inspect.Inspector;
import dev.tidemark.runner.inspect.JobGraph;
import dev.tidemark.runner.inspect.JobListener;
import dev.tidemark.runner.inspect.OperatorReport;
import dev.tidemark.runner.inspect.ReportRequest;
import dev.tidemark.runner.inspect.StateRow;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.beam.sdk.state.TimeDomain;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Says once that a live job's watermark has stalled while windows wait for it, and names the
 * holder.
 *
 * <p>This listens to every job that has no view, so it only compares watermarks once a second, and
 * looks at state only when one has stood still.
 */
final class StallNotice implements JobListener {
  private static final long CHECK_MILLIS = 1_000;
  private static final long STALL_MILLIS = 10_000;
  private static final int EARLIEST_ROWS = 100;

  /** A step's watermark, and the processing time since which it has been that. */
  private record Seen(Instant watermark, long since) {}

  private final InstantSource clock;
  private final Map<String, Seen> seen = new HashMap<>();
  private long nextCheck = Long.MIN_VALUE;
  private @Nullable Inspector inspector;

  /** Null while there is nothing to say: the job is bounded, or it has been said. */
  private @Nullable StepNames names;

  StallNotice(InstantSource clock) {
    this.clock = clock;
  }

  @Override
  public void onInspect(Inspector jobInspector) {
    inspector = jobInspector;
  }

  @Override
  public void onStart(JobGraph graph) {
    names = graph.unbounded() ? new StepNames(graph) : null;
  }

  @Override
  public ReportRequest request() {
    return names != null && clock.millis() >= nextCheck ? ReportRequest.TOTALS : ReportRequest.NONE;
  }

  @Override
  public void onBatch(BatchReport report) {
    long now = clock.millis();
    nextCheck = now + CHECK_MILLIS;
    for (OperatorReport step : report.operators()) {
      Seen last = seen.get(step.name());
      if (last == null || !last.watermark().equals(step.watermark()) || isEmpty(step)) {
        seen.put(step.name(), new Seen(step.watermark(), now));
      } else if (now - last.since() >= STALL_MILLIS && names != null) {
        seen.put(step.name(), new Seen(step.watermark(), now));
        Optional<Instant> awaited = awaited(step.name());
        if (awaited.isPresent()) {
          System.err.println(notice(report, step, awaited.get(), now - last.since(), names));
          names = null;
        }
      }
    }
  }

  private static boolean isEmpty(OperatorReport step) {
    return step.state().total() + step.timers().total() == 0
        || step.holder().kind() == Holder.Kind.NONE;
  }

  /** The watermark that would next bring a result. A global window does not wait for one. */
  private Optional<Instant> awaited(String name) {
    var request = new ReportRequest(0, 0, EARLIEST_ROWS, 0, false, name::equals, null);
    return Objects.requireNonNull(inspector).look(request).operators().stream()
        .flatMap(StallNotice::eventTimes)
        .filter(time -> !Times.isEnd(time))
        .sorted()
        .findFirst();
  }

  private static Stream<Instant> eventTimes(OperatorReport step) {
    Stream<Instant> windows =
        step.state().rows().stream()
            .flatMap(row -> row.waitsFor().stream())
            .filter(StateRow.ForWatermark.class::isInstance)
            .map(wait -> ((StateRow.ForWatermark) wait).time());
    Stream<Instant> timers =
        step.timers().rows().stream()
            .filter(timer -> timer.domain() == TimeDomain.EVENT_TIME)
            .map(timer -> timer.time());
    return Stream.concat(windows, timers);
  }

  private static String notice(
      BatchReport report, OperatorReport step, Instant awaited, long millis, StepNames names) {
    return Glyphs.escape(
        "The watermark has stalled for %d seconds, held by %s. %s waits for watermark %s. Run with --explain to see more."
            .formatted(
                millis / 1000,
                Reasons.holder(step.holder(), report, names),
                names.label(step.name()),
                Times.awaited(awaited, step.watermark())));
  }
}
