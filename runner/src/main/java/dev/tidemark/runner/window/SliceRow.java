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
 * and the rest of that stretch. Those from there up to {@code taken} are summed in {@link #BACK}.
 * Those from there up to {@code tail} lie ahead of the last window summed.
 */
final class SliceRow extends Keyed {
  private static final int LONGEST_MOVE = 128;
  private static final int BACK = 0;

  /** For each slice its start, and when its first row arrived. */
  private long[] times = new long[4];

  /** The slot {@link #BACK}, and then each slice's {@link #own} and {@link #onward} slots. */
  private Object sums;

  /**
   * New slices far behind the latest, as unsorted input gives. Moving up the rest for each would
   * take quadratic time.
   */
  private @Nullable NavigableMap<Long, Stray> strays;

  /** A slice whose accumulator is in an array of its own. */
  private record Stray(long since, Object slot) {
    static Stray of(long since, Object from, int slot, Slots slots) {
      Stray stray = new Stray(since, slots.allocate(1));
      slots.share(stray.slot, 0, from, slot);
      return stray;
    }
  }

  private int head;
  private int middle;
  private int taken;
  private int tail;

  /** The end of the next window that has any of the slices. */
  long due = Times.NEVER;

  /** The start of the earliest slice that changed since the last checkpoint. */
  long changedFrom = Times.NEVER;

  boolean drained;

  SliceRow(Object id, int hash, Slots slots) {
    super(id, hash);
    sums = slots.allocate(times.length + 1);
  }

  /** The slot of a slice's accumulator. */
  private static int own(int at) {
    return 2 * at + 1;
  }

  /** The slot of the sum from a slice up to {@code middle}. */
  private static int onward(int at) {
    return 2 * at + 2;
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

  @Nullable Object accumulator(int slice, Slots slots) {
    return slots.get(sums, own(head + slice));
  }

  /** Loads what adding to the latest slice needs. See {@link Preload}. */
  long preloadLast(Slots slots) {
    return tail == head ? 0 : times[2 * tail - 2] + slots.preload(sums, own(tail - 1));
  }

  /** Loads what summing the next window needs. */
  long preloadEnds(Slots slots) {
    return tail == head
        ? 0
        : preloadLast(slots)
            + times[2 * head]
            + slots.preload(sums, onward(head))
            + slots.preload(sums, BACK)
            + Preload.of(id);
  }

  /** Takes over the accumulator in a slot, to merge it into the slice's or else to replace that. */
  void put(long start, long since, Object from, int slot, boolean merge, Slots slots) {
    if (2 * tail == times.length) {
      compact(slots);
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
      if (merge) {
        slots.consume(sums, own(at), from, slot);
      } else {
        slots.share(sums, own(at), from, slot);
      }
    } else if (tail - at > LONGEST_MOVE || (strays != null && strays.containsKey(start))) {
      putStray(start, Stray.of(since, from, slot, slots), merge, slots);
    } else {
      if (at < tail) {
        System.arraycopy(times, 2 * at, times, 2 * at + 2, 2 * (tail - at));
        System.arraycopy(sums, own(at), sums, own(at + 1), 2 * (tail - at));
      }
      times[2 * at] = start;
      times[2 * at + 1] = since;
      slots.share(sums, own(at), from, slot);
      tail++;
    }
  }

  private void putStray(long start, Stray added, boolean merge, Slots slots) {
    strays = strays == null ? new TreeMap<>() : strays;
    Stray old = strays.put(start, added);
    if (old != null && merge) {
      slots.consume(old.slot(), 0, added.slot(), 0);
      strays.put(start, new Stray(Math.min(old.since(), added.since()), old.slot()));
    }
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
  void sort(Slots slots) {
    NavigableMap<Long, Stray> waiting = strays;
    if (waiting == null) {
      return;
    }
    for (int at = head; at < tail; at++) {
      waiting.put(times[2 * at], Stray.of(times[2 * at + 1], sums, own(at), slots));
    }
    strays = null;
    head = 0;
    middle = 0;
    taken = 0;
    tail = 0;
    waiting.forEach((start, slice) -> put(start, slice.since(), slice.slot(), 0, false, slots));
  }

  private void compact(Slots slots) {
    int length = 2 * (tail - head + (tail - head) / 2 + 2);
    times = Arrays.copyOfRange(times, 2 * head, 2 * head + length);
    Object old = sums;
    sums = slots.allocate(length + 1);
    slots.share(sums, BACK, old, BACK);
    System.arraycopy(old, own(head), sums, own(0), 2 * (tail - head));
    middle = Math.max(0, middle - head);
    taken = Math.max(0, taken - head);
    tail -= head;
    head = 0;
  }

  /** Drops the slices that start before {@code time}. */
  void dropBefore(long time, Slots slots) {
    for (; head < tail && times[2 * head] < time; head++) {
      slots.forget(sums, own(head));
      slots.forget(sums, onward(head));
    }
  }

  /** A new accumulator with all slices that start before {@code end}. There is at least one. */
  @Nullable Object sumBefore(long end, Slots slots) {
    if (head >= middle) {
      for (middle = Math.max(head, taken); middle < tail && times[2 * middle] < end; ) {
        middle++;
      }
      taken = middle;
      slots.create(sums, BACK);
      slots.share(sums, onward(middle - 1), sums, own(middle - 1));
      for (int at = middle - 2; at >= head; at--) {
        slots.set(sums, onward(at), slots.sum(sums, own(at), onward(at + 1)));
      }
    }
    for (; taken < tail && times[2 * taken] < end; taken++) {
      slots.merge(sums, BACK, own(taken));
    }
    return slots.sum(sums, onward(head), BACK);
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
