package dev.tidemark.runner.state;

import dev.tidemark.runner.flow.Input;
import dev.tidemark.runner.flow.Output;
import dev.tidemark.runner.flow.Preload;
import dev.tidemark.runner.flow.SharedMerger;
import java.io.IOException;
import java.util.Arrays;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.state.CombiningState;
import org.apache.beam.sdk.state.ReadableState;
import org.apache.beam.sdk.state.ValueState;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.util.CoderUtils;
import org.jspecify.annotations.Nullable;

/** The kinds of state that hold one value. */
final class SingleStates {
  private SingleStates() {}

  /** One value, or none. */
  abstract static class Slot extends UserState {
    final Coder<Object> coder;
    @Nullable Object value;
    boolean set;

    Slot(Coder<Object> coder) {
      this.coder = coder;
    }

    final void put(@Nullable Object next) {
      if (next != value) {
        value = next;
      }
      set = true;
      changed = true;
    }

    @Override
    public final void clear() {
      value = null;
      set = false;
      changed = true;
    }

    @Override
    final long preload() {
      return Preload.of(value);
    }

    @Override
    final boolean holdsNothing() {
      return !set;
    }

    @Override
    final void save(Output out, boolean whole) throws IOException {
      coder.encode(value, out);
    }

    @Override
    final void load(Input in) throws IOException {
      value = coder.decode(in);
      set = true;
    }
  }

  static final class Value extends Slot implements ValueState<@Nullable Object> {
    Value(Coder<Object> coder) {
      super(coder);
    }

    @Override
    public void write(@Nullable Object input) {
      if (input == null) {
        clear();
      } else {
        put(input);
      }
    }

    @Override
    public @Nullable Object read() {
      // The DoFn gets the stored object itself, and a restart must find it as the DoFn left it.
      changed = true;
      return value;
    }

    @Override
    public Value readLater() {
      return this;
    }

    @Override
    @Nullable Object describe(int most) throws IOException {
      return CoderUtils.clone(coder, value);
    }
  }

  static final class Combining extends Slot implements CombiningState<Object, Object, Object> {
    private final Combine.CombineFn<Object, Object, Object> fn;
    private final SharedMerger shared;

    Combining(
        Coder<Object> coder, Combine.CombineFn<Object, Object, Object> fn, SharedMerger shared) {
      super(coder);
      this.fn = fn;
      this.shared = shared;
    }

    private @Nullable Object current() {
      return set ? value : fn.createAccumulator();
    }

    @Override
    public void add(Object input) {
      put(fn.addInput(current(), input));
    }

    @Override
    public void addAccum(Object accumulator) {
      put(fn.mergeAccumulators(Arrays.asList(current(), accumulator)));
    }

    /** A copy, since the result may be the accumulator itself. */
    @Override
    @SuppressWarnings("NullAway") // It is null only if the CombineFn makes it so.
    public Object getAccum() {
      Object fresh = fn.createAccumulator();
      return set ? shared.merge(fresh, value) : fresh;
    }

    @Override
    public Object mergeAccumulators(Iterable<Object> accumulators) {
      return fn.mergeAccumulators(accumulators);
    }

    @Override
    public Object read() {
      return fn.extractOutput(getAccum());
    }

    @Override
    public ReadableState<Boolean> isEmpty() {
      return later(this::holdsNothing);
    }

    @Override
    public Combining readLater() {
      return this;
    }

    @Override
    Object describe(int most) {
      return read();
    }
  }
}
