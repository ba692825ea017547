package dev.tidemark.connectors.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;

/** Cuts a group that may not fit in memory into lists that do. */
public final class Portions {
  private Portions() {}

  /** Passes on the items in order, ending each list once its items weigh the limit. */
  public static <T> void forEach(
      Iterable<T> items, ToLongFunction<T> weight, long limit, Consumer<List<T>> action) {
    List<T> portion = new ArrayList<>();
    long total = 0;
    for (T item : items) {
      portion.add(item);
      total += weight.applyAsLong(item);
      if (total >= limit) {
        action.accept(portion);
        portion = new ArrayList<>();
        total = 0;
      }
    }
    if (!portion.isEmpty()) {
      action.accept(portion);
    }
  }
}
