package dev.tidemark.runner.state;

import dev.tidemark.runner.flow.Input;
import dev.tidemark.runner.flow.Output;
import java.io.IOException;
import java.util.function.Supplier;
import org.apache.beam.sdk.state.ReadableState;
import org.apache.beam.sdk.state.State;
import org.jspecify.annotations.Nullable;

/** One declared state of one key and window. It is the very object that the DoFn is handed. */
abstract class UserState implements State {
  /** Whether the next checkpoint must hold it. */
  boolean changed;

  abstract boolean holdsNothing();

  /** Loads what a read is likely to need. See {@link Preload}. */
  long preload() {
    return holdsNothing() ? 0 : 1;
  }

  /** Unless {@code whole}, it may write only what was added since the last save. */
  abstract void save(Output out, boolean whole) throws IOException;

  /** Applies one save to what the saves before it gave. */
  abstract void load(Input in) throws IOException;

  /** The content for a view, which later changes do not affect. It copies {@code most} entries. */
  abstract @Nullable Object describe(int most) throws IOException;

  /** A value that is worked out when it is read, not when it is asked for. */
  static <T extends @Nullable Object> ReadableState<T> later(Supplier<T> value) {
    return new ReadableState<>() {
      @Override
      public T read() {
        return value.get();
      }

      @Override
      public ReadableState<T> readLater() {
        return this;
      }
    };
  }
}
