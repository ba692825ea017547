package dev.tidemark.runner.window;

import static java.util.Objects.requireNonNull;

import dev.tidemark.runner.flow.Envelope;
import dev.tidemark.runner.flow.KeyTable;
import dev.tidemark.runner.flow.Keys;
import dev.tidemark.runner.flow.Preload;
import dev.tidemark.runner.flow.Times;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A lane's partial results for one window and one key group. Every row of a Combine comes here, and
 * most of its time goes to waiting for memory. So the table is flat arrays, of which most rows
 * touch two, and makes a {@link Cell} only for whoever asks.
 */
final class PartialTable {
  private static final long TAKEN = 1L << Integer.SIZE;
  private static final int ROWS_SHIFT = Integer.SIZE + 1;

  private final Envelope window;
  private final Grouping grouping;
  private final Slots slots;
  private final long opened;

  /** For each slot, from the top: its count of rows, whether it is taken, and its key's hash. */
  private long[] marks;

  private @Nullable Object[] ids;
  private Object accumulators;

  /** {@link Cell#newSince} if the trigger needs it, and {@link Cell#newTime} if the pane does. */
  private long @Nullable [] since;

  private long @Nullable [] times;
  private int size;

  /** The {@link Keys#family family} that all keys in the table are of, if there is one. */
  private byte family;

  PartialTable(Envelope window, Grouping grouping, Slots slots, int expected) {
    this.window = window;
    this.grouping = grouping;
    this.slots = slots;
    this.opened = grouping.job.batchTime;
    int capacity = Integer.highestOneBit(Math.max(1, expected)) * 4;
    marks = new long[capacity];
    ids = new Object[capacity];
    accumulators = slots.allocate(capacity);
    since = grouping.trigger.stateless() ? null : new long[capacity];
    times = grouping.timed ? new long[capacity] : null;
  }

  int size() {
    return size;
  }

  /** Loads what a look-up of this hash is likely to need. See {@link Preload}. */
  long preload(int hash) {
    int slot = hash & (marks.length - 1);
    return marks[slot] + slots.preload(accumulators, slot) + Keys.preload(ids[slot]);
  }

  /** Adds a row, and returns whether its key is new. */
  boolean add(Object id, int hash, @Nullable Object value, long timestamp) {
    int found = find(id, hash);
    int slot = found < 0 ? insert(~found, id, hash) : found;
    marks[slot] += 1L << ROWS_SHIFT;
    slots.add(accumulators, slot, value);
    if (times != null) {
      times[slot] = grouping.withRow(times[slot], timestamp);
    }
    return found < 0;
  }

  /** The slot of a key, or the complement of the free slot where it would go. */
  private int find(Object id, int hash) {
    int mask = marks.length - 1;
    for (int slot = hash & mask; ; slot = (slot + 1) & mask) {
      long mark = marks[slot];
      if (mark == 0) {
        return ~slot;
      }
      if ((int) mark == hash
          && ((family != Keys.NO_FAMILY && family == Keys.family(id)) || id.equals(ids[slot]))) {
        return slot;
      }
    }
  }

  private int insert(int free, Object id, int hash) {
    int slot = free;
    if (++size > marks.length / 2) {
      grow();
      slot = free(hash);
    }
    marks[slot] = TAKEN | Integer.toUnsignedLong(hash);
    ids[slot] = id;
    slots.create(accumulators, slot);
    if (since != null) {
      since[slot] = grouping.job.batchTime;
    }
    if (times != null) {
      times[slot] = Times.NEVER;
    }
    family = size == 1 || family == Keys.family(id) ? Keys.family(id) : Keys.NO_FAMILY;
    return slot;
  }

  private int free(int hash) {
    int slot = hash & (marks.length - 1);
    while (taken(slot)) {
      slot = (slot + 1) & (marks.length - 1);
    }
    return slot;
  }

  private void grow() {
    long[] oldMarks = marks;
    @Nullable Object[] oldIds = ids;
    Object oldAccumulators = accumulators;
    long[] oldSince = since;
    long[] oldTimes = times;
    marks = new long[oldMarks.length * 2];
    ids = new Object[marks.length];
    accumulators = slots.allocate(marks.length);
    since = oldSince == null ? null : new long[marks.length];
    times = oldTimes == null ? null : new long[marks.length];
    for (int old = 0; old < oldMarks.length; old++) {
      if (oldMarks[old] != 0) {
        int slot = free((int) oldMarks[old]);
        marks[slot] = oldMarks[old];
        ids[slot] = oldIds[old];
        slots.share(accumulators, slot, oldAccumulators, old);
        if (oldSince != null) {
          requireNonNull(since)[slot] = oldSince[old];
        }
        if (oldTimes != null) {
          requireNonNull(times)[slot] = oldTimes[old];
        }
      }
    }
  }

  /** The slots that hold a result. */
  int[] takenSlots() {
    // With no branch to guess, since half the slots are taken, and at random.
    int[] found = new int[size + 1];
    int count = 0;
    for (int slot = 0; slot < marks.length; slot++) {
      found[count] = slot;
      count += (int) (marks[slot] >>> Integer.SIZE) & 1;
    }
    return Arrays.copyOf(found, size);
  }

  private boolean taken(int slot) {
    return marks[slot] != 0;
  }

  byte family() {
    return family;
  }

  Object id(int slot) {
    return requireNonNull(ids[slot]);
  }

  int hash(int slot) {
    return (int) marks[slot];
  }

  long since(int slot) {
    return since == null ? opened : since[slot];
  }

  /** The array that holds each slot's accumulator. */
  Object accumulators() {
    return accumulators;
  }

  private Cell cell(int slot) {
    Cell cell = new Cell(id(slot), hash(slot), window, slots.get(accumulators, slot));
    cell.newRows = (int) (marks[slot] >>> ROWS_SHIFT);
    cell.newSince = since(slot);
    cell.newTime = times == null ? Times.NEVER : times[slot];
    return cell;
  }

  /** One of the results, of which there are some. */
  Cell anyCell() {
    int slot = 0;
    while (!taken(slot)) {
      slot++;
    }
    return cell(slot);
  }

  /** Every result as a cell. */
  List<Cell> cells(Preload preload) {
    List<Cell> cells = new ArrayList<>(size);
    int[] taken = takenSlots();
    long loaded = 0;
    for (int i = 0; i < taken.length; i++) {
      if (i % Preload.RUN == 0) {
        for (int ahead = i; ahead < Math.min(i + Preload.RUN, taken.length); ahead++) {
          loaded += Preload.of(ids[taken[ahead]]);
        }
      }
      cells.add(cell(taken[i]));
    }
    preload.keep(loaded);
    return cells;
  }

  /** The results of the keys that {@link KeyTable#sample} picks. */
  Stream<Cell> sample(int stride) {
    return IntStream.range(0, marks.length)
        .filter(slot -> taken(slot) && (hash(slot) & (stride - 1)) == 0)
        .mapToObj(this::cell);
  }
}
