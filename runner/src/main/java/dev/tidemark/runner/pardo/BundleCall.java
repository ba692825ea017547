package dev.tidemark.runner.pardo;

import dev.tidemark.runner.flow.Envelope;
import dev.tidemark.runner.flow.Metadata;
import dev.tidemark.runner.flow.Receiver;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.reflect.DoFnInvoker;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.PaneInfo;
import org.apache.beam.sdk.values.TupleTag;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/** The arguments that every method of a DoFn may ask for, and those of the bundle methods. */
class BundleCall extends DoFnInvoker.BaseArgumentProvider<Object, Object> {
  final FnRunner runner;

  BundleCall(FnRunner runner) {
    this.runner = runner;
  }

  @Override
  public final String getErrorContext() {
    return runner.step.name();
  }

  @Override
  public final PipelineOptions pipelineOptions() {
    return runner.lane.job().options();
  }

  @Override
  public final DoFn.BundleFinalizer bundleFinalizer() {
    return (expiry, callback) -> runner.afterCommit(callback);
  }

  @Override
  public final DoFn<Object, Object>.StartBundleContext startBundleContext(DoFn<Object, Object> fn) {
    return fn.new StartBundleContext() {
      @Override
      public PipelineOptions getPipelineOptions() {
        return pipelineOptions();
      }
    };
  }

  @Override
  public final DoFn<Object, Object>.FinishBundleContext finishBundleContext(
      DoFn<Object, Object> fn) {
    return fn.new FinishBundleContext() {
      @Override
      public PipelineOptions getPipelineOptions() {
        return pipelineOptions();
      }

      @Override
      public void output(Object value, Instant timestamp, BoundedWindow window) {
        emit(runner.mainOutput(), value, timestamp, window);
      }

      @Override
      public <T> void output(TupleTag<T> tag, T value, Instant timestamp, BoundedWindow window) {
        emit(runner.output(tag), value, timestamp, window);
      }

      private void emit(
          Receiver to, @Nullable Object value, Instant timestamp, BoundedWindow window) {
        Envelope envelope = Envelope.of(window, PaneInfo.NO_FIRING, Metadata.NONE);
        runner.emit(to, value, timestamp.getMillis(), envelope);
      }
    };
  }
}
