package dev.tidemark.runner.window;

import org.jspecify.annotations.Nullable;

/**
 * A {@link Fold} over accumulators that lie in arrays. Only the fold knows the type of its arrays,
 * so it can keep a number in place where a CombineFn would keep it in an object of its own.
 */
interface Slots {
  /** An array whose slots hold nothing yet. {@link System#arraycopy} works on it. */
  Object allocate(int length);

  /** The accumulator in a slot, which may still be the slot's own. */
  @Nullable Object get(Object array, int at);

  void set(Object array, int at, @Nullable Object accumulator);

  /** Has two slots share one accumulator. */
  void share(Object into, int at, Object from, int other);

  /** Lets go of what a slot holds. */
  void forget(Object array, int at);

  /** Loads a slot's accumulator. See {@link dev.tidemark.runner.flow.Preload}. */
  long preload(Object array, int at);

  /** See {@link Fold#create}. */
  void create(Object array, int at);

  /** See {@link Fold#add}. */
  void add(Object array, int at, @Nullable Object value);

  /** See {@link Fold#merge}. */
  void merge(Object array, int at, int other);

  /** See {@link Fold#consume}. */
  void consume(Object into, int at, Object from, int other);

  /** See {@link Fold#sum}. */
  @Nullable Object sum(Object array, int one, int other);
}
