package dev.tidemark.runner.window;

import dev.tidemark.runner.flow.Preload;
import org.jspecify.annotations.Nullable;

/**
 * A few rows on their way into a lane's tables, whose keys must be fetched to be compared. That is
 * three or four waits for memory one after another, which a run of rows can have at the same time.
 */
final class GatheredRows {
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
