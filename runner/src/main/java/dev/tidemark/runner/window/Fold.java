package dev.tidemark.runner.window;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the rows of one key and window add up. Each thread has a copy of its own. */
interface Fold {
  @Nullable Object create();

  @Nullable Object add(@Nullable Object accumulator, @Nullable Object value);

  /** May change and return {@code into}. It leaves {@code other} as it is. */
  @Nullable Object merge(@Nullable Object into, @Nullable Object other);

  /** Merges two accumulators of which neither is used again. */
  default @Nullable Object consume(@Nullable Object into, @Nullable Object other) {
    return merge(into, other);
  }

  /** Merges two accumulators into a new one, and leaves both as they are. */
  default @Nullable Object sum(@Nullable Object one, @Nullable Object other) {
    return merge(merge(create(), one), other);
  }

  /** This fold over arrays of accumulators. */
  default Slots slots() {
    return new ObjectSlots(this);
  }

  /** The result of an accumulator that is never used again. */
  @Nullable Object extract(@Nullable Object accumulator);

  /** The result of an accumulator that lives on. */
  @Nullable Object peek(@Nullable Object accumulator);

  /** Unless {@code whole}, it may write only what was added since the last save. */
  void save(@Nullable Object accumulator, OutputStream out, boolean whole) throws IOException;

  /** Applies one save to what the saves before it gave. */
  @Nullable Object load(@Nullable Object accumulator, InputStream in) throws IOException;

  /** Guesses the heap taken by {@code count} accumulators, of which these are a few. */
  long heapBytes(long count, List<Cell> sample) throws IOException;
}
