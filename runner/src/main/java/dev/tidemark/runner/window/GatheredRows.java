package dev.tidemark.runner.window;

import dev.tidemark.runner.flow.Preload;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.UndeclaredThrowableException;
import org.jspecify.annotations.Nullable;

/**
 * A few rows on their way into a lane's tables, whose keys must be fetched to be compared. That is
 * three or four waits for memory one after another, which a run of rows can have at the same time.
 */
final class GatheredRows {
  private static final MethodHandle COMBINE_ALL = findCombineAll();

  /**
   * The compiler cannot see through a handle in a field. It would otherwise copy these loops into
   * every step before them, and rows would run on slow code for half a second longer.
   */
  private final MethodHandle combineAll = COMBINE_ALL;

  private final PartialTable[] tables = new PartialTable[Preload.RUN];
  private final Object[] ids = new Object[Preload.RUN];
  private final int[] hashes = new int[Preload.RUN];
  private final @Nullable Object[] values = new Object[Preload.RUN];
  private final long[] timestamps = new long[Preload.RUN];
  private final Preload preload = new Preload();
  private int size;

  /** Returns whether there is room for another. */
  boolean add(PartialTable table, Object id, int hash, @Nullable Object value, long timestamp) {
    int row = size++;
    tables[row] = table;
    ids[row] = id;
    hashes[row] = hash;
    values[row] = value;
    timestamps[row] = timestamp;
    return size < Preload.RUN;
  }

  /** Adds the rows to their tables, and returns how many had a new key. */
  int combine() {
    try {
      return (int) combineAll.invokeExact(this);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable checked) {
      throw new UndeclaredThrowableException(checked);
    }
  }

  private static MethodHandle findCombineAll() {
    try {
      return MethodHandles.lookup()
          .findVirtual(GatheredRows.class, "combineAll", MethodType.methodType(int.class));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("The method is in this class", e);
    }
  }

  @SuppressWarnings("UnusedMethod") // The handle calls it.
  private int combineAll() {
    int rows = size;
    size = 0;
    long loaded = 0;
    for (int row = 0; row < rows; row++) {
      loaded += tables[row].preload(hashes[row]);
    }
    preload.keep(loaded);
    int fresh = 0;
    for (int row = 0; row < rows; row++) {
      fresh += tables[row].add(ids[row], hashes[row], values[row], timestamps[row]) ? 1 : 0;
    }
    return fresh;
  }
}
