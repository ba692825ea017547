package dev.tidemark.runner.window;

import dev.tidemark.runner.flow.Keyed;
import dev.tidemark.runner.flow.Preload;
import dev.tidemark.runner.flow.Times;
import java.util.Arrays;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One key's slices in time order, as two stacks, so that a window's sum costs three merges however
 * many slices it has. Slices from {@code head} up to {@code middle} each know the sum of themselves
 * and the rest of that stretch. Those from there up to {@code taken} are summed in {@code back}.
 * Those from there up to {@code tail} lie ahead of the last window summed.
 */
final class SliceRow extends Keyed {
  private static final int LONGEST_MOVE = 128;

  /** For each slice its start, and when its first row arrived. */
  private long[] times = new long[4];

  /** For each slice its accumulator, and its sum up to {@code middle}. */
  private @Nullable Object[] sums = new Object[4];

  /**
   * New slices far behind the latest, as unsorted input gives. Moving up the rest for each would
   * take quadratic time.
   */
  private @Nullable NavigableMap<Long, Stray> strays;

  private record Stray(long since, @Nullable Object accumulator) {}

  private @Nullable Object back;
  private int head;
  private int middle;
  private int taken;
  private int tail;

  /** The end of the next window that has any of the slices. */
  long due = Times.NEVER;

  /** The start of the earliest slice that changed since the last checkpoint. */
  long changedFrom = Times.NEVER;

  boolean drained;

  SliceRow(Object id, int hash) {
    super(id, hash);
  }

  int size() {
    return tail - head + (strays == null ? 0 : strays.size());
  }

  long start(int slice) {
    return times[2 * (head + slice)];
  }

  long since(int slice) {
    return times[2 * (head + slice) + 1];
  }

  @Nullable Object accumulator(int slice) {
    return sums[2 * (head + slice)];
  }

  /** Loads what adding to the latest slice needs. See {@link Preload}. */
  long preloadLast() {
    return tail == head ? 0 : times[2 * tail - 2] + Preload.of(sums[2 * tail - 2]);
  }

  /** Loads what summing the next window needs. */
  long preloadEnds() {
    return tail == head
        ? 0
        : preloadLast()
            + times[2 * head]
            + Preload.of(sums[2 * head + 1])
            + Preload.of(back)
            + Preload.of(id);
  }

  /** Takes over an accumulator. With no fold it replaces the slice's, else it is merged in. */
  void put(long start, long since, @Nullable Object accumulator, @Nullable Fold fold) {
    if (2 * tail == times.length) {
      compact();
    }
    int at = tail;
    if (at > head && times[2 * (at - 1)] >= start) {
      at = firstFrom(start);
    }
    if (at < taken) {
      middle = head;
      taken = head;
    }
    if (at < tail && times[2 * at] == start) {
      times[2 * at + 1] = Math.min(times[2 * at + 1], since);
      sums[2 * at] = fold == null ? accumulator : fold.consume(sums[2 * at], accumulator);
      return;
    }
    if (tail - at > LONGEST_MOVE || (strays != null && strays.containsKey(start))) {
      strays = strays == null ? new TreeMap<>() : strays;
      strays.merge(
          start,
          new Stray(since, accumulator),
          (old, added) ->
              fold == null
                  ? added
                  : new Stray(
                      Math.min(old.since(), since), fold.consume(old.accumulator(), accumulator)));
      return;
    }
    if (at < tail) {
      System.arraycopy(times, 2 * at, times, 2 * at + 2, 2 * (tail - at));
      System.arraycopy(sums, 2 * at, sums, 2 * at + 2, 2 * (tail - at));
    }
    times[2 * at] = start;
    times[2 * at + 1] = since;
    sums[2 * at] = accumulator;
    tail++;
  }

  private int firstFrom(long start) {
    int high = tail - 1;
    if (high == head || times[2 * (high - 1)] < start) {
      return high;
    }
    int low = head;
    while (low < high) {
      int half = (low + high) >>> 1;
      if (times[2 * half] < start) {
        low = half + 1;
      } else {
        high = half;
      }
    }
    return low;
  }

  /** Puts all slices in their places. Call it before reading any. */
  void sort() {
    NavigableMap<Long, Stray> waiting = strays;
    if (waiting == null) {
      return;
    }
    for (int at = head; at < tail; at++) {
      waiting.put(times[2 * at], new Stray(times[2 * at + 1], sums[2 * at]));
    }
    strays = null;
    head = 0;
    middle = 0;
    taken = 0;
    tail = 0;
    waiting.forEach((start, slice) -> put(start, slice.since(), slice.accumulator(), null));
  }

  private void compact() {
    int length = 2 * (tail - head + (tail - head) / 2 + 2);
    times = Arrays.copyOfRange(times, 2 * head, 2 * head + length);
    sums = Arrays.copyOfRange(sums, 2 * head, 2 * head + length);
    middle = Math.max(0, middle - head);
    taken = Math.max(0, taken - head);
    tail -= head;
    head = 0;
  }

  /** Drops the slices that start before {@code time}. */
  void dropBefore(long time) {
    for (; head < tail && times[2 * head] < time; head++) {
      sums[2 * head] = null;
      sums[2 * head + 1] = null;
    }
  }

  /** A new accumulator with all slices that start before {@code end}. There is at least one. */
  @Nullable Object sumBefore(long end, Fold fold) {
    if (head >= middle) {
      for (middle = Math.max(head, taken); middle < tail && times[2 * middle] < end; ) {
        middle++;
      }
      taken = middle;
      sums[2 * middle - 1] = sums[2 * middle - 2];
      for (int at = middle - 2; at >= head; at--) {
        sums[2 * at + 1] = fold.sum(sums[2 * at], sums[2 * at + 3]);
      }
    }
    for (; taken < tail && times[2 * taken] < end; taken++) {
      back = fold.merge(taken == middle ? fold.create() : back, sums[2 * taken]);
    }
    Object front = sums[2 * head + 1];
    return taken == middle ? fold.merge(fold.create(), front) : fold.sum(front, back);
  }

  /** When the first row of the slices that start before {@code end} arrived. */
  long sinceBefore(long end) {
    long since = Times.NEVER;
    for (int at = head; at < tail && times[2 * at] < end; at++) {
      since = Math.min(since, times[2 * at + 1]);
    }
    return since;
  }
}
