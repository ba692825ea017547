package dev.tidemark.runner.window;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * Slots for accumulators that are one number. As objects they would be made among the garbage of
 * the rows, each on a page of its own, and every row would wait for the memory of one.
 */
record NumberSlots(Arithmetic numbers) implements Slots {
  @Override
  public Object allocate(int length) {
    return new long[length];
  }

  @Override
  public Object get(Object array, int at) {
    return numbers.toAccumulator(((long[]) array)[at]);
  }

  @Override
  public void set(Object array, int at, @Nullable Object accumulator) {
    ((long[]) array)[at] = numbers.ofAccumulator(requireNonNull(accumulator));
  }

  @Override
  public void share(Object into, int at, Object from, int other) {
    ((long[]) into)[at] = ((long[]) from)[other];
  }

  @Override
  public void forget(Object array, int at) {}

  @Override
  public long preload(Object array, int at) {
    return ((long[]) array)[at];
  }

  @Override
  public void create(Object array, int at) {
    ((long[]) array)[at] = numbers.identity();
  }

  @Override
  public void add(Object array, int at, @Nullable Object value) {
    long[] slots = (long[]) array;
    slots[at] = numbers.apply(slots[at], numbers.ofValue(value));
  }

  @Override
  public void merge(Object array, int at, int other) {
    consume(array, at, array, other);
  }

  @Override
  public void consume(Object into, int at, Object from, int other) {
    long[] slots = (long[]) into;
    slots[at] = numbers.apply(slots[at], ((long[]) from)[other]);
  }

  @Override
  public Object sum(Object array, int one, int other) {
    long[] slots = (long[]) array;
    return numbers.toAccumulator(numbers.apply(slots[one], slots[other]));
  }
}
