package dev.tidemark.runner.splittable;

import dev.tidemark.runner.flow.Envelope;
import dev.tidemark.runner.flow.Receiver;
import dev.tidemark.runner.pardo.Call;
import dev.tidemark.runner.pardo.FnRunner;
import java.util.List;
import org.apache.beam.sdk.transforms.splittabledofn.RestrictionTracker;
import org.apache.beam.sdk.transforms.splittabledofn.TimestampObservingWatermarkEstimator;
import org.apache.beam.sdk.transforms.splittabledofn.WatermarkEstimator;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/** A call of a splittable DoFn. Its arguments fill up as one method's result feeds the next. */
@SuppressWarnings("NullAway") // Beam's signatures cannot say that an estimator's state may be null.
final class RestrictionCall extends Call {
  @Nullable Object restriction;
  @Nullable Object estimatorState;
  @Nullable RestrictionTracker<Object, Object> tracker;
  @Nullable WatermarkEstimator<Object> estimator;

  /** While the restriction is being split, where its parts go. */
  @Nullable List<Object> parts;

  RestrictionCall(FnRunner runner, @Nullable Object element, long timestamp, Envelope envelope) {
    super(runner, element, timestamp, envelope);
  }

  RestrictionCall(FnRunner runner, Residual residual) {
    this(runner, residual.element(), residual.timestamp(), residual.envelope());
    restriction = residual.restriction();
    estimatorState = residual.estimatorState();
  }

  @Override
  protected void emit(Receiver to, @Nullable Object output, long time, Envelope windows) {
    if (parts != null) {
      parts.add(output);
      return;
    }
    if (estimator instanceof TimestampObservingWatermarkEstimator<?> observer) {
      observer.observeTimestamp(Instant.ofEpochMilli(time));
    }
    super.emit(to, output, time, windows);
  }

  @Override
  public Object restriction() {
    return restriction;
  }

  @Override
  public RestrictionTracker<?, ?> restrictionTracker() {
    return tracker;
  }

  @Override
  public Object watermarkEstimatorState() {
    return estimatorState;
  }

  @Override
  public WatermarkEstimator<?> watermarkEstimator() {
    return estimator;
  }
}
