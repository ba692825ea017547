package dev.tidemark.bench.workload;

import java.util.Arrays;
import java.util.function.ToLongFunction;

/** An aggregate that needs every value, so that no engine can combine before the shuffle. */
public final class Median {
  private Median() {}

  public static <T> long of(Iterable<T> rows, ToLongFunction<T> value) {
    long[] all = new long[16];
    int count = 0;
    for (T row : rows) {
      if (count == all.length) {
        all = Arrays.copyOf(all, count * 2);
      }
      all[count++] = value.applyAsLong(row);
    }
    Arrays.sort(all, 0, count);
    return all[count / 2];
  }
}
