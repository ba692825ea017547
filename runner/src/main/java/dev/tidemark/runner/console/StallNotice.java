package dev.tidemark.runner.console;

import dev.tidemark.runner.inspect.BatchReport;
import dev.tidemark.runner.inspect.Holder;
import dev.tidemark.runner.inspect.JobGraph;
import dev.tidemark.runner.inspect.JobListener;
import dev.tidemark.runner.inspect.OperatorReport;
import dev.tidemark.runner.inspect.ReportRequest;
import dev.tidemark.runner.inspect.StateRow;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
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
  private static final ReportRequest EARLIEST_STATE =
      new ReportRequest(0, 0, 100, 0, false, step -> true, null);

  /** A step's watermark, and the processing time since which it has been that. */
  private record Seen(Instant watermark, long since) {}

  private final Consumer<String> out;
  private final Map<String, Seen> seen = new HashMap<>();
  private ReportRequest request = ReportRequest.TOTALS;
  private long nextCheck = Long.MIN_VALUE;

  /** Null while there is nothing to say: the job is bounded, or it has been said. */
  private @Nullable StepNames names;

  StallNotice(Consumer<String> out) {
    this.out = out;
  }

  @Override
  public void onStart(JobGraph graph) {
    names = graph.unbounded() ? new StepNames(graph) : null;
  }

  @Override
  public ReportRequest request() {
    return request;
  }

  @Override
  public void onBatch(BatchReport report) {
    long now = report.processingTime().getMillis();
    boolean looked = request.state() > 0;
    if (names == null || (now < nextCheck && !looked)) {
      return;
    }
    nextCheck = now + CHECK_MILLIS;
    request = ReportRequest.TOTALS;
    for (OperatorReport step : report.operators()) {
      Seen last = seen.get(step.name());
      if (last == null || !last.watermark().equals(step.watermark()) || isEmpty(step)) {
        seen.put(step.name(), new Seen(step.watermark(), now));
      } else if (now - last.since() >= STALL_MILLIS && !looked) {
        request = EARLIEST_STATE;
      } else if (now - last.since() >= STALL_MILLIS) {
        Optional<Instant> awaited = awaited(step);
        if (awaited.isPresent()) {
          out.accept(notice(step, awaited.get(), now - last.since(), names));
          names = null;
          return;
        }
        seen.put(step.name(), new Seen(step.watermark(), now));
      }
    }
  }

  private static boolean isEmpty(OperatorReport step) {
    return step.state().total() + step.timers().total() == 0
        || step.holder().kind() == Holder.Kind.NONE;
  }

  /** The watermark that would next bring a result. A global window does not wait for one. */
  private static Optional<Instant> awaited(OperatorReport step) {
    Stream<Instant> windows =
        step.state().rows().stream()
            .flatMap(row -> row.waitsFor().stream())
            .filter(StateRow.ForWatermark.class::isInstance)
            .map(wait -> ((StateRow.ForWatermark) wait).time());
    Stream<Instant> timers =
        step.timers().rows().stream()
            .filter(timer -> timer.domain() == TimeDomain.EVENT_TIME)
            .map(timer -> timer.time());
    return Stream.concat(windows, timers).filter(time -> !Times.isEnd(time)).sorted().findFirst();
  }

  private static String notice(OperatorReport step, Instant awaited, long millis, StepNames names) {
    return Glyphs.escape(
        "The watermark has stalled for %d seconds, held by %s. %s waits for watermark %s. Run with --explain to see more."
            .formatted(
                millis / 1000,
                Reasons.holder(step.holder(), names),
                names.label(step.name()),
                Times.awaited(awaited, step.watermark())));
  }
}
