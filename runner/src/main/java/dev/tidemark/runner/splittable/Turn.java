package dev.tidemark.runner.splittable;

import dev.tidemark.runner.flow.Envelope;
import dev.tidemark.runner.flow.JobContext;
import dev.tidemark.runner.flow.Times;
import dev.tidemark.runner.pardo.FnRunner;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.reflect.DoFnInvoker;
import org.apache.beam.sdk.transforms.splittabledofn.RestrictionTracker;
import org.apache.beam.sdk.transforms.splittabledofn.SplitResult;
import org.apache.beam.sdk.transforms.splittabledofn.WatermarkEstimator;
import org.jspecify.annotations.Nullable;

/** One residual's turn on a worker. Afterwards {@link #left} says what remains of it. */
final class Turn {
  List<Residual> left;

  /** Whether it ran, and whether it would have gone on. */
  boolean ran;

  boolean cutShort;

  private final Residual residual;

  Turn(Residual residual) {
    this.residual = residual;
    this.left = List.of(residual);
  }

  /** Turns an element into its initial restrictions. */
  static List<Residual> begin(
      FnRunner runner, @Nullable Object element, long time, Envelope window) {
    DoFnInvoker<Object, Object> invoker = runner.invoker();
    RestrictionCall call = new RestrictionCall(runner, element, time, window);
    call.restriction = invoker.invokeGetInitialRestriction(call);
    List<Object> parts = new ArrayList<>();
    call.parts = parts;
    invoker.invokeSplitRestriction(call);
    List<Residual> residuals = new ArrayList<>();
    for (Object part : parts) {
      call.restriction = part;
      Object state = invoker.invokeGetInitialWatermarkEstimatorState(call);
      long hold = Math.min(time, window.end() - 1);
      residuals.add(new Residual(element, time, window, part, state, hold, 0, false, false));
    }
    return residuals;
  }

  /** Asks the DoFn how much of the restriction a drain must still finish. */
  void truncate(FnRunner runner) {
    RestrictionCall call = new RestrictionCall(runner, residual);
    call.tracker = runner.invoker().invokeNewTracker(call);
    RestrictionTracker.TruncateResult<Object> result =
        runner.invoker().invokeTruncateRestriction(call);
    Object rest = result == null ? null : result.getTruncatedRestriction();
    left = rest == null ? List.of() : List.of(residual.truncatedTo(rest));
    ran = true;
    cutShort = rest != null;
  }

  /**
   * Runs the DoFn until {@code deadline}. With {@code share} it leaves two halves, not one rest.
   */
  void run(FnRunner runner, JobContext job, long deadline, boolean share) {
    ran = true;
    left = new ArrayList<>(1);
    RestrictionCall call = new RestrictionCall(runner, residual);
    RestrictionTracker<Object, Object> tracker = runner.invoker().invokeNewTracker(call);
    WatermarkEstimator<Object> estimator = runner.invoker().invokeNewWatermarkEstimator(call);
    call.estimator = estimator;
    call.tracker =
        new YieldingTracker(
            tracker,
            () -> job.uptime > deadline,
            () -> {
              if (share && tracker.isBounded() == RestrictionTracker.IsBounded.BOUNDED) {
                splitOff(tracker, estimator, 0.5, 0);
              }
              cutShort = splitOff(tracker, estimator, 0, 0);
            });
    DoFn.ProcessContinuation continuation = runner.process(call);
    if (continuation.shouldResume() && !cutShort) {
      long delay = continuation.resumeDelay().getMillis();
      splitOff(tracker, estimator, 0, delay == 0 ? 0 : job.uptime + delay);
    }
    tracker.checkDone();
  }

  private boolean splitOff(
      RestrictionTracker<Object, Object> tracker,
      WatermarkEstimator<Object> estimator,
      double fraction,
      long resumeAt) {
    long hold = Math.max(residual.hold(), estimator.currentWatermark().getMillis());
    Object state = estimator.getState();
    SplitResult<Object> split = tracker.trySplit(fraction);
    Object rest = split == null ? null : split.getResidual();
    if (rest != null) {
      left.add(0, residual.with(rest, state, Math.min(hold, Times.END - 1), resumeAt));
    }
    return rest != null;
  }
}
