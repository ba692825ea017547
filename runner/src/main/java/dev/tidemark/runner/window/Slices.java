package dev.tidemark.runner.window;

import dev.tidemark.runner.flow.ChangeLog;
import dev.tidemark.runner.flow.Envelope;
import dev.tidemark.runner.flow.KeyTable;
import dev.tidemark.runner.flow.Metadata;
import dev.tidemark.runner.flow.Preload;
import dev.tidemark.runner.flow.SliceGrid;
import dev.tidemark.runner.flow.Times;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.beam.sdk.transforms.windowing.PaneInfo;
import org.jspecify.annotations.Nullable;

/**
 * Rows of sliding windows that no trigger needs yet, kept once in their slice and not once in each
 * window. A window gets its rows from here when it ends, or sooner if an early firing is near.
 */
final class Slices {
  private final Preload preload = new Preload();
  private final Grouping grouping;
  private final SliceGrid grid;
  private final Slots slots;
  private final Panes panes;
  private final boolean logsChanges;
  private final WindowTables tables;
  private final KeyTable<SliceRow> keys = new KeyTable<>();
  private final ChangeLog<SliceRow> changes = new ChangeLog<>(row -> row.size() == 0);

  /** The keys by the end of their next window. A key that has since moved is passed over. */
  private final TreeMap<Long, List<SliceRow>> calendar = new TreeMap<>();

  private long lastDay = Times.NEVER;
  private List<SliceRow> lastList = List.of();
  private long size;

  Slices(Grouping grouping, SliceGrid grid, Fold fold, Panes panes, WindowTables tables) {
    this.grouping = grouping;
    this.grid = grid;
    this.slots = fold.slots();
    this.panes = panes;
    this.logsChanges = grouping.job.settings().checkpoints();
    this.tables = tables;
  }

  /** Takes over a lane's partial results for a slice whose windows have not ended. */
  void addAll(Envelope slice, PartialTable partials) {
    int[] taken = partials.takenSlots();
    @Nullable SliceRow[] found = new SliceRow[Math.min(Preload.RUN, taken.length)];
    for (int first = 0; first < taken.length; first += Preload.RUN) {
      int count = Math.min(Preload.RUN, taken.length - first);
      for (int i = 0; i < count; i++) {
        int slot = taken[first + i];
        found[i] = keys.get(partials.id(slot), partials.hash(slot), partials.family());
      }
      preload(found);
      for (int i = 0; i < count; i++) {
        int slot = taken[first + i];
        SliceRow row = found[i] == null ? open(partials.id(slot), partials.hash(slot)) : found[i];
        put(row, slice, partials.since(slot), partials.accumulators(), slot, true);
      }
    }
  }

  private void preload(@Nullable SliceRow[] rows) {
    long loaded = 0;
    for (SliceRow row : rows) {
      loaded += row == null ? 0 : row.preloadLast(slots);
    }
    preload.keep(loaded);
  }

  /** Takes over a partial result for the windows of its slice that have not ended. */
  void add(Object id, int hash, Envelope slice, Cell partial) {
    put(id, hash, slice, partial, true);
  }

  void restore(Cell saved) {
    put(saved.id, saved.hash, saved.window, saved, false);
  }

  private void put(Object id, int hash, Envelope slice, Cell rows, boolean fresh) {
    if (nextEnd(slice) - grid.size() <= slice.start()) {
      SliceRow found = keys.get(id, hash);
      SliceRow row = found == null ? open(id, hash) : found;
      Object accumulator = slots.allocate(1);
      slots.set(accumulator, 0, rows.accumulator);
      put(row, slice, rows.newSince, accumulator, 0, fresh);
      row.drained |= rows.drained;
    }
  }

  /** Rows that are not {@code fresh} come from a checkpoint, and replace what the slice has. */
  private void put(SliceRow row, Envelope slice, long since, Object from, int slot, boolean fresh) {
    size -= row.size();
    row.put(slice.start(), since, from, slot, fresh, slots);
    size += row.size();
    if (nextEnd(slice) < row.due) {
      schedule(row, nextEnd(slice));
    }
    if (fresh && logsChanges) {
      if (row.changedFrom == Times.NEVER) {
        changes.add(row);
      }
      row.changedFrom = Math.min(row.changedFrom, slice.start());
    }
  }

  private long nextEnd(Envelope slice) {
    return slice.end() > grouping.input ? slice.end() : grid.firstEndAfter(grouping.input);
  }

  private SliceRow open(Object id, int hash) {
    SliceRow row = new SliceRow(id, hash, slots);
    keys.add(row);
    return row;
  }

  private void schedule(SliceRow row, long due) {
    row.due = due;
    if (due != lastDay) {
      lastDay = due;
      lastList = calendar.computeIfAbsent(due, end -> new ArrayList<>());
    }
    lastList.add(row);
  }

  /** Fires the windows that end by {@code watermark}, in order with those in the tables. */
  void advance(long watermark) {
    while (nextDue() <= watermark) {
      tables.advance(nextDue() - 1, watermark);
      Envelope window = nextWindow();
      boolean direct = grouping.expiry(window.end()) <= watermark && !tables.has(window);
      release(window, false, direct ? panes::pass : tables::adopt);
    }
  }

  /** Gives every window its rows now, for the trigger to hear of. */
  void releaseAll() {
    while (!calendar.isEmpty()) {
      release(nextWindow(), true, cell -> panes.touch(tables.adopt(cell)));
    }
  }

  private Envelope nextWindow() {
    long end = calendar.firstKey();
    return Envelope.interval(end - grid.size(), end, PaneInfo.NO_FIRING, Metadata.NONE);
  }

  private void release(Envelope window, boolean early, Consumer<Cell> taker) {
    grouping.job.checkRunning();
    long end = window.end();
    long next = end + grid.period();
    lastDay = Times.NEVER;
    List<SliceRow> rows = calendar.pollFirstEntry().getValue();
    for (int i = 0; i < rows.size(); i++) {
      if (i % Preload.RUN == 0) {
        long loaded = 0;
        for (int ahead = i; ahead < Math.min(i + Preload.RUN, rows.size()); ahead++) {
          loaded += rows.get(ahead).preloadEnds(slots);
        }
        preload.keep(loaded);
      }
      SliceRow row = rows.get(i);
      if (row.due != end) {
        continue;
      }
      row.sort(slots);
      size -= row.size();
      Cell sum = new Cell(row.id, row.hash, window, row.sumBefore(end, slots));
      sum.newRows = 1;
      sum.newSince = early ? row.sinceBefore(end) : grouping.job.batchTime;
      sum.drained = row.drained;
      row.dropBefore(next - grid.size(), slots);
      size += row.size();
      if (row.size() == 0) {
        row.due = Times.NEVER;
        keys.remove(row);
      } else {
        schedule(row, row.start(0) < next ? next : grid.firstEndAfter(row.start(0)));
      }
      taker.accept(sum);
    }
  }

  long nextDue() {
    return calendar.isEmpty() ? Times.NEVER : calendar.firstKey();
  }

  long size() {
    return size;
  }

  /** The slices of about one key in {@code stride}, each as a cell made for the purpose. */
  Stream<Cell> cells(int stride) {
    return keys.sample(stride).flatMap(row -> cells(row, Long.MIN_VALUE).stream());
  }

  /** Passes on the slices that changed since the last call. */
  void takeChanges(Consumer<Cell> taker) {
    for (SliceRow row : changes.take()) {
      cells(row, row.changedFrom).forEach(taker);
      row.changedFrom = Times.NEVER;
    }
  }

  private List<Cell> cells(SliceRow row, long from) {
    row.sort(slots);
    List<Cell> cells = new ArrayList<>();
    for (int slice = row.size() - 1; slice >= 0 && row.start(slice) >= from; slice--) {
      Envelope window = Envelope.slice(grid, row.start(slice), PaneInfo.NO_FIRING, Metadata.NONE);
      Cell cell = new Cell(row.id, row.hash, window, row.accumulator(slice, slots));
      cell.newRows = 1;
      cell.newSince = row.since(slice);
      cell.drained = row.drained;
      cells.add(cell);
    }
    Collections.reverse(cells);
    return cells;
  }
}
