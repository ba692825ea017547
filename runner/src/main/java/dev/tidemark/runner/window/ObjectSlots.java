package dev.tidemark.runner.window;

import dev.tidemark.runner.flow.Preload;
import org.jspecify.annotations.Nullable;

/** Slots for the accumulators of any fold. */
record ObjectSlots(Fold fold) implements Slots {
  @Override
  public Object allocate(int length) {
    return new Object[length];
  }

  @Override
  public @Nullable Object get(Object array, int at) {
    return ((Object[]) array)[at];
  }

  @Override
  public void set(Object array, int at, @Nullable Object accumulator) {
    @Nullable Object[] slots = (Object[]) array;
    slots[at] = accumulator;
  }

  @Override
  public void share(Object into, int at, Object from, int other) {
    set(into, at, get(from, other));
  }

  @Override
  public void forget(Object array, int at) {
    set(array, at, null);
  }

  @Override
  public long preload(Object array, int at) {
    return Preload.of(get(array, at));
  }

  @Override
  public void create(Object array, int at) {
    set(array, at, fold.create());
  }

  @Override
  public void add(Object array, int at, @Nullable Object value) {
    Object held = get(array, at);
    Object next = fold.add(held, value);
    if (next != held) {
      set(array, at, next);
    }
  }

  @Override
  public void merge(Object array, int at, int other) {
    set(array, at, fold.merge(get(array, at), get(array, other)));
  }

  @Override
  public void consume(Object into, int at, Object from, int other) {
    set(into, at, fold.consume(get(into, at), get(from, other)));
  }

  @Override
  public @Nullable Object sum(Object array, int one, int other) {
    return fold.sum(get(array, one), get(array, other));
  }
}
