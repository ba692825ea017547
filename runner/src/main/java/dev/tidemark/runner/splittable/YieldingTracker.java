package dev.tidemark.runner.splittable;

import java.util.function.BooleanSupplier;
import org.apache.beam.sdk.transforms.splittabledofn.RestrictionTracker;
import org.apache.beam.sdk.transforms.splittabledofn.SplitResult;
import org.jspecify.annotations.Nullable;

/**
 * The tracker that a splittable DoFn is handed. Once the batch's time is spent it splits off all
 * that is left just before a claim, so that the claim fails and the DoFn returns. At that point all
 * earlier claims have given their output, and no other thread is needed.
 */
final class YieldingTracker extends RestrictionTracker<Object, Object>
    implements RestrictionTracker.HasProgress {
  private final RestrictionTracker<Object, Object> tracker;
  private final BooleanSupplier spent;
  private final Runnable split;
  private boolean claimed;
  private boolean asked;

  YieldingTracker(
      RestrictionTracker<Object, Object> tracker, BooleanSupplier spent, Runnable split) {
    this.tracker = tracker;
    this.spent = spent;
    this.split = split;
  }

  @Override
  public boolean tryClaim(Object position) {
    if (claimed && !asked && spent.getAsBoolean()) {
      asked = true;
      split.run();
    }
    boolean success = tracker.tryClaim(position);
    claimed |= success;
    return success;
  }

  @Override
  public Object currentRestriction() {
    return tracker.currentRestriction();
  }

  @Override
  public @Nullable SplitResult<Object> trySplit(double fraction) {
    return tracker.trySplit(fraction);
  }

  @Override
  public void checkDone() {
    tracker.checkDone();
  }

  @Override
  public IsBounded isBounded() {
    return tracker.isBounded();
  }

  @Override
  public RestrictionTracker.Progress getProgress() {
    return tracker instanceof HasProgress known
        ? known.getProgress()
        : RestrictionTracker.Progress.from(0, 1);
  }
}
