package dev.tidemark.runner.pardo;

import static java.util.Objects.requireNonNull;

import dev.tidemark.runner.flow.Bundled;
import dev.tidemark.runner.flow.Commit;
import dev.tidemark.runner.flow.Envelope;
import dev.tidemark.runner.flow.Lane;
import dev.tidemark.runner.flow.Receiver;
import dev.tidemark.runner.flow.StepFailure;
import dev.tidemark.runner.flow.Tally;
import dev.tidemark.runner.plan.Edge;
import dev.tidemark.runner.plan.Step;
import dev.tidemark.runner.plan.Work;
import dev.tidemark.runner.sideinput.SideInput;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.beam.sdk.schemas.SchemaCoder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.transforms.reflect.DoFnInvoker;
import org.apache.beam.sdk.transforms.reflect.DoFnInvokers;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TupleTag;
import org.joda.time.Duration;
import org.jspecify.annotations.Nullable;

/** One lane's copy of a DoFn. */
public final class FnRunner implements Receiver, Bundled {
  private static final int ROWS_BETWEEN_CHECKS = 1 << 10;

  final Lane lane;
  final Step step;
  final Work.Apply work;
  final SideInputCache sideInputs;
  private final int id;
  private final Tally tally;
  private final Receiver main;
  private final Map<TupleTag<?>, Receiver> outputs = new HashMap<>();
  private final boolean seesWindow;
  private final List<Commit> finalizers = new ArrayList<>();
  private final DoFn<Object, Object> fn;
  private final DoFnInvoker<Object, Object> invoker;
  private final Duration skew;
  private boolean setUp;
  private boolean open;

  @SuppressWarnings("deprecation") // Beam has no other way to ask for the skew.
  public FnRunner(Lane lane, Step step, Function<PCollectionView<?>, SideInput> views) {
    this.lane = lane;
    this.step = step;
    this.id = step.id();
    this.tally = lane.tally(id);
    this.work = (Work.Apply) step.work();
    this.sideInputs = new SideInputCache(work.sideInputs().values(), views);
    step.outputs().forEach(edge -> outputs.put(edge.tag(), lane.output(edge)));
    this.main = output(step.output().tag());
    this.seesWindow =
        work.signature().processElement().windowT() != null || !work.sideInputs().isEmpty();
    try {
      this.fn = work.serialized().get();
    } catch (RuntimeException e) {
      throw lane.fail(step, e);
    }
    this.invoker = DoFnInvokers.invokerFor(fn);
    this.skew = fn.getAllowedTimestampSkew();
    lane.add(step, this);
  }

  @Override
  public void accept(@Nullable Object value, long timestamp, Envelope envelope) {
    if (seesWindow && !envelope.single()) {
      for (Envelope window : envelope.parts()) {
        process(new Call(this, value, timestamp, window));
      }
    } else {
      process(new Call(this, value, timestamp, envelope));
    }
  }

  /** Calls {@code @ProcessElement}. */
  public DoFn.ProcessContinuation process(Call call) {
    int caller = lane.enter(id);
    tally.in++;
    DoFn.ProcessContinuation continuation;
    try {
      if (!open) {
        startBundle();
      }
      continuation = invoker.invokeProcessElement(call);
    } catch (RuntimeException | Error e) {
      throw lane.fail(step, e);
    }
    lane.enter(caller);
    return continuation;
  }

  /** Calls any other method that belongs in a bundle. */
  public void inBundle(Consumer<DoFnInvoker<Object, Object>> invocation) {
    run(
        () -> {
          if (!open) {
            startBundle();
          }
          invocation.accept(invoker);
        });
  }

  /** The invoker for methods that need no bundle, such as those about restrictions. */
  public DoFnInvoker<Object, Object> invoker() {
    if (!setUp) {
      setUp = true;
      invoker.invokeSetup(new BundleCall(this));
    }
    return invoker;
  }

  private void startBundle() {
    invoker().invokeStartBundle(new BundleCall(this));
    open = true;
  }

  @Override
  public boolean bundleOpen() {
    return open;
  }

  @Override
  public boolean holdsRows() {
    return open && work.signature().finishBundle() != null;
  }

  @Override
  public boolean awaitsCommit() {
    return !finalizers.isEmpty();
  }

  @Override
  public void finishBundle() {
    if (open) {
      open = false;
      run(() -> invoker.invokeFinishBundle(new BundleCall(this)));
      finalizers.forEach(lane.job()::afterCommit);
      finalizers.clear();
    }
  }

  @Override
  public void teardown() {
    if (setUp) {
      setUp = false;
      lane.enter(id);
      try {
        invoker.invokeTeardown();
      } catch (RuntimeException | Error e) {
        throw StepFailure.of(step, e);
      }
    }
  }

  private void run(Runnable userCode) {
    int caller = lane.enter(id);
    try {
      userCode.run();
    } catch (RuntimeException | Error e) {
      throw lane.fail(step, e);
    }
    lane.enter(caller);
  }

  void afterCommit(DoFn.BundleFinalizer.Callback callback) {
    finalizers.add(
        () -> {
          try {
            callback.onBundleSuccess();
          } catch (Exception e) {
            throw StepFailure.of(step, e);
          }
        });
  }

  DoFn<Object, Object> fn() {
    return fn;
  }

  /** How far before its input's time the DoFn may put an output. */
  public Duration skew() {
    return skew;
  }

  Receiver mainOutput() {
    return main;
  }

  Receiver output(TupleTag<?> tag) {
    Receiver output = outputs.get(requireNonNull(tag, "The output tag is null"));
    if (output == null) {
      throw new IllegalArgumentException(
          "Unknown output tag " + tag + ": it is not among the ParDo's additional output tags");
    }
    return output;
  }

  /** How to turn a Row into a value of the output with this tag. */
  SerializableFunction<Row, Object> fromRow(TupleTag<?> tag) {
    for (Edge edge : step.outputs()) {
      if (edge.tag().equals(tag) && edge.coder() instanceof SchemaCoder<Object> coder) {
        return coder.getFromRowFunction();
      }
    }
    throw new IllegalStateException("Output " + tag + " must have a schema to take Rows");
  }

  void emit(Receiver to, @Nullable Object value, long timestamp, Envelope envelope) {
    // One call may emit a whole table, and must not outlast a cancelled job for that.
    if ((++tally.out & (ROWS_BETWEEN_CHECKS - 1)) == 0) {
      lane.job().checkRunning();
    }
    to.accept(value, timestamp, envelope);
  }
}
