package dev.tidemark.runner.window;

import static java.util.Objects.requireNonNull;

import dev.tidemark.runner.flow.Envelope;
import dev.tidemark.runner.flow.Keys;
import dev.tidemark.runner.flow.Preload;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A lane's partial results for one window and one key group. Every row of a Combine comes here, and
 * most of its time goes to waiting for memory. So the table is three flat arrays, and holds a bare
 * accumulator in place of a {@link Cell} wherever there is nothing more to know of the rows.
 */
final class PartialTable {
  private final Envelope window;
  private final long since;
  private int[] hashes;
  private @Nullable Object[] ids;
  private @Nullable Object[] results;
  private int size;

  /** The {@link Keys#family family} that all keys in the table are of, if there is one. */
  private byte family;

  PartialTable(Envelope window, long since, int expected) {
    this.window = window;
    this.since = since;
    int capacity = Integer.highestOneBit(Math.max(1, expected)) * 4;
    hashes = new int[capacity];
    ids = new Object[capacity];
    results = new Object[capacity];
  }

  int size() {
    return size;
  }

  /** Loads what a look-up of this hash is likely to need. See {@link Preload}. */
  int preload(int hash) {
    int slot = hash & (hashes.length - 1);
    return hashes[slot]
        + Preload.of(results[slot])
        + (family != Keys.NO_FAMILY ? 0 : Preload.of(ids[slot]));
  }

  /** The slot of a key, or the complement of the free slot where it would go. */
  int find(Object id, int hash) {
    int mask = hashes.length - 1;
    for (int slot = hash & mask; ; slot = (slot + 1) & mask) {
      int found = hashes[slot];
      if (found == 0 && ids[slot] == null) {
        return ~slot;
      }
      if (found == hash
          && ((family != Keys.NO_FAMILY && family == Keys.family(id)) || id.equals(ids[slot]))) {
        return slot;
      }
    }
  }

  /** Adds a key that {@link #find} did not find, and returns its slot. */
  int insert(int missed, Object id, int hash, @Nullable Object accumulator) {
    int slot = ~missed;
    if (++size > hashes.length / 2) {
      grow();
      slot = ~find(id, hash);
    }
    hashes[slot] = hash;
    ids[slot] = id;
    results[slot] = accumulator;
    family = size == 1 || family == Keys.family(id) ? Keys.family(id) : Keys.NO_FAMILY;
    return slot;
  }

  private void grow() {
    int[] oldHashes = hashes;
    @Nullable Object[] oldIds = ids;
    @Nullable Object[] oldResults = results;
    hashes = new int[oldHashes.length * 2];
    ids = new Object[hashes.length];
    results = new Object[hashes.length];
    for (int old = 0; old < oldHashes.length; old++) {
      if (oldIds[old] != null) {
        int slot = oldHashes[old] & (hashes.length - 1);
        while (ids[slot] != null) {
          slot = (slot + 1) & (hashes.length - 1);
        }
        hashes[slot] = oldHashes[old];
        ids[slot] = oldIds[old];
        results[slot] = oldResults[old];
      }
    }
  }

  /**
   * Adds a row whose time, count and metadata nobody needs. Returns false if the key has a cell.
   */
  boolean addBare(int slot, @Nullable Object value, Fold fold) {
    Object held = results[slot];
    if (held instanceof Cell) {
      return false;
    }
    Object next = fold.add(held, value);
    if (next != held) {
      results[slot] = next;
    }
    return true;
  }

  /** The cell in a slot. It is kept there from now on. */
  Cell keepCell(int slot, boolean fresh) {
    if (results[slot] instanceof Cell cell) {
      return cell;
    }
    Cell cell = fresh ? emptyCell(slot) : cell(slot);
    results[slot] = cell;
    return cell;
  }

  private Cell emptyCell(int slot) {
    return new Cell(requireNonNull(ids[slot]), hashes[slot], window, results[slot]);
  }

  private Cell cell(int slot) {
    if (results[slot] instanceof Cell cell) {
      return cell;
    }
    Cell cell = emptyCell(slot);
    cell.newRows = 1;
    cell.newSince = since;
    return cell;
  }

  /** Every result as a cell. */
  List<Cell> cells() {
    List<Cell> cells = new ArrayList<>(size);
    for (int slot = 0; slot < ids.length; slot++) {
      if (ids[slot] != null) {
        cells.add(cell(slot));
      }
    }
    return cells;
  }

  /** The results of the keys that {@link KeyTable#sample} picks. */
  Stream<Cell> sample(int stride) {
    return IntStream.range(0, ids.length)
        .filter(slot -> (hashes[slot] & (stride - 1)) == 0 && ids[slot] != null)
        .mapToObj(this::cell);
  }
}
