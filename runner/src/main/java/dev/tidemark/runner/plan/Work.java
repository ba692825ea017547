package dev.tidemark.runner.plan;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.io.BoundedSource;
import org.apache.beam.sdk.io.UnboundedSource;
import org.apache.beam.sdk.testing.TestStream;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.transforms.reflect.DoFnSignature;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.WindowFn;
import org.apache.beam.sdk.values.PCollectionView;
import org.jspecify.annotations.Nullable;

/** What a step does. */
public sealed interface Work {
  /** Whether the step starts a stage. Any other step is called directly by the one before it. */
  default boolean startsStage() {
    return true;
  }

  /** Emits one empty row. */
  record Impulse() implements Work {}

  /** Reads a bounded source. */
  record ReadBounded(BoundedSource<Object> source) implements Work {}

  /** Reads an unbounded source. */
  record ReadUnbounded(UnboundedSource<Object, UnboundedSource.CheckpointMark> source)
      implements Work {}

  /** Plays a test's script of rows and clock moves. */
  record Script(TestStream<Object> stream) implements Work {}

  /**
   * Calls a DoFn.
   *
   * @param serialized the DoFn, from which each lane makes its own copy
   * @param converters how to turn an element into each of the DoFn's schema parameters
   * @param restrictions null unless the DoFn is splittable
   */
  record Apply(
      DoFn<Object, Object> fn,
      Supplier<DoFn<Object, Object>> serialized,
      DoFnSignature signature,
      Map<String, PCollectionView<?>> sideInputs,
      List<SerializableFunction<?, ?>> converters,
      @Nullable Restrictions restrictions)
      implements Work {
    public boolean stateful() {
      return signature.usesState()
          || signature.usesTimers()
          || signature.onWindowExpiration() != null
          || signature.processElement().requiresTimeSortedInput();
    }

    public boolean splittable() {
      return restrictions != null;
    }

    @Override
    public boolean startsStage() {
      return stateful() || splittable();
    }
  }

  /** The coders of a splittable DoFn's restriction and of its watermark estimator's state. */
  record Restrictions(Coder<Object> coder, Coder<Object> estimatorCoder) {}

  /** Puts rows into windows. */
  record Assign(Supplier<WindowFn<Object, BoundedWindow>> windowFn) implements Work {
    @Override
    public boolean startsStage() {
      return false;
    }
  }

  /** Passes on the rows of all its inputs. */
  record Union() implements Work {
    @Override
    public boolean startsStage() {
      return false;
    }
  }

  /**
   * Groups rows by key and window.
   *
   * @param keyed false if whole rows are grouped under one null key
   * @param combiner null if the rows themselves are the result
   */
  record Group(boolean keyed, @Nullable Combiner combiner) implements Work {}

  /** A CombineFn, a source of copies of it, and the coder of its accumulators. */
  record Combiner(
      Combine.CombineFn<Object, Object, Object> fn,
      Supplier<Combine.CombineFn<Object, Object, Object>> copies,
      Coder<Object> accumulatorCoder) {}

  /** Spreads rows over the workers, by key or anyhow. */
  record Shuffle(boolean byKey) implements Work {}

  /** Keeps the latest group of each window as a side input. */
  record Publish(PCollectionView<?> view) implements Work {}

  /** Keeps each row until these side inputs are ready for its window. */
  record AwaitViews(List<PCollectionView<?>> views) implements Work {}

  /** Keeps each row until a checkpoint holds it. */
  record AwaitCheckpoint() implements Work {}
}
