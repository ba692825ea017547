package dev.tidemark.runner.window;

import static java.util.Objects.requireNonNull;

import dev.tidemark.runner.exchange.RowCodec;
import dev.tidemark.runner.exchange.Rows;
import dev.tidemark.runner.exchange.SpillSpace;
import dev.tidemark.runner.flow.Envelope;
import dev.tidemark.runner.flow.Lane;
import dev.tidemark.runner.flow.Preload;
import dev.tidemark.runner.flow.SliceGrid;
import dev.tidemark.runner.flow.Times;
import java.io.IOException;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.beam.sdk.transforms.windowing.Sessions;
import org.jspecify.annotations.Nullable;

/** The state of one share of a grouping step's keys. One task at a time owns it. */
final class KeyGroup {
  /** Cells are split no further than this: what is left of a part by then is a single key. */
  private static final int DEEPEST_OVERFLOW = 3;

  final int index;
  final Lane lane;
  final Fold fold;
  final Panes panes;
  Layout layout;
  @Nullable Slices slices;

  /** Whether state was dropped or moved in a way that a list of changes cannot say. */
  boolean rewritten;

  /** Only for bounded input, and only once memory has run short. */
  @Nullable Overflow overflow;

  private final Grouping grouping;
  private final SpillSpace space;
  private final RowCodec cellCodec;
  private final Footprint footprint;
  private final Preload preload = new Preload();
  private @Nullable Envelope lastChecked;
  private boolean lastOnGrid;
  private int depth;
  private boolean bagsSpilled;

  KeyGroup(Grouping grouping, int index, Lane lane, SpillSpace space, RowCodec cellCodec) {
    this.grouping = grouping;
    this.index = index;
    this.lane = lane;
    this.space = space;
    this.cellCodec = cellCodec;
    this.fold = grouping.newFold();
    this.panes = new Panes(grouping, fold, lane);
    this.footprint = new Footprint(grouping, fold, space);
    this.layout = newLayout();
  }

  private Layout newLayout() {
    if (grouping.windowing.needsMerge()) {
      return grouping.windowing.getWindowFn() instanceof Sessions sessions
          ? new SessionLists(grouping, fold, panes, sessions.getGapDuration().getMillis())
          : new MergingWindows(grouping, fold, panes);
    }
    WindowTables tables = new WindowTables(grouping, fold, panes);
    slices =
        grouping.grid == null ? null : new Slices(grouping, grouping.grid, fold, panes, tables);
    return tables;
  }

  void addRows(Rows rows) throws IOException {
    for (int row = 0; row < rows.size(); row++) {
      if (row % Preload.RUN == 0) {
        preload(rows, row, Math.min(row + Preload.RUN, rows.size()));
      }
      Envelope envelope = rows.envelope(row);
      if (envelope.single()) {
        addRow(rows, row, envelope);
      } else {
        for (Envelope window : envelope.parts()) {
          addRow(rows, row, window);
        }
      }
    }
    checkSize();
  }

  /**
   * One loop for each link of the chain, since a wrong guess of a branch stops the loads after it.
   */
  private void preload(Rows rows, int from, int to) {
    long loaded = rows.preload(from, to);
    @Nullable Cell[] cells = new Cell[to - from];
    for (int row = from; row < to; row++) {
      cells[row - from] = layout.first(rows.hash(row), rows.envelope(row));
    }
    for (Cell cell : cells) {
      loaded += cell == null ? 0 : cell.preload();
    }
    preload.keep(loaded);
  }

  private void addRow(Rows rows, int row, Envelope window) {
    Cell cell = layout.cell(rows.id(row), rows.hash(row), window);
    cell.add(rows.value(row), rows.timestamp(row), window, fold, grouping);
    panes.touch(cell);
  }

  /** Takes rows whose values are cells. */
  void addCells(Rows rows) throws IOException {
    for (int row = 0; row < rows.size(); row++) {
      Cell cell = (Cell) requireNonNull(rows.value(row));
      addPartial(rows.id(row), rows.hash(row), cell, rows.envelope(row));
    }
    checkSize();
  }

  void addPartials(Envelope window, PartialTable partials) throws IOException {
    if (window.single()) {
      ((WindowTables) layout).adopt(window, partials.cells(preload));
    } else if (slices != null && onGrid(window) && window.end() > grouping.input) {
      slices.addAll(window, partials);
    } else {
      partials
          .cells(preload)
          .forEach(partial -> addPartial(partial.id, partial.hash, partial, window));
    }
    checkSize();
  }

  private boolean onGrid(Envelope envelope) {
    if (envelope != lastChecked) {
      lastChecked = envelope;
      SliceGrid grid = envelope.grid();
      // Windows that reach past the global one expire before they end, which slices cannot do.
      long lastEnd = grid == null ? 0 : envelope.start() + grid.size();
      lastOnGrid = Objects.equals(grid, grouping.grid) && Times.expiry(lastEnd, 0) == lastEnd;
    }
    return lastOnGrid;
  }

  private void addPartial(Object id, int hash, Cell partial, Envelope envelope) {
    Slices sliced = onGrid(envelope) ? slices : null;
    if (sliced == null || envelope.end() <= grouping.input) {
      for (Envelope window : envelope.parts()) {
        if (sliced != null && window.end() > grouping.input) {
          break;
        }
        if (!grouping.late(window)) {
          Cell cell = layout.cell(id, hash, window);
          if (envelope.single()) {
            cell.consume(partial, fold, grouping);
            panes.inherit(cell, partial, window);
          } else {
            cell.addAll(partial, fold, grouping);
          }
          panes.touch(cell);
        }
      }
    }
    if (sliced != null) {
      sliced.add(id, hash, envelope, partial);
    }
  }

  /** Ends the batch's input, and fires what is due up to {@code watermark}. */
  void advance(long watermark, boolean releaseSlices) throws Exception {
    Overflow spilled = overflow;
    if (spilled != null && watermark == Times.END) {
      spillCells();
      overflow = null;
      spilled.drain(
          rows -> {
            depth = spilled.depth;
            addCells(rows);
          },
          () -> advance(watermark, false));
      return;
    }
    if (slices != null && releaseSlices && slices.size() > 0) {
      slices.releaseAll();
      rewritten = true;
    }
    layout.finishMerging();
    panes.settle();
    if (slices != null) {
      slices.advance(watermark);
    }
    layout.advance(watermark);
    panes.ring();
    if (watermark == Times.END) {
      forgetCells();
      panes.begin(watermark, grouping.job.batchTime);
    }
  }

  private void checkSize() throws IOException {
    grouping.job.checkRunning();
    if (!grouping.bounded
        || !footprint.exceeded(size(), cells(1).limit(Footprint.SAMPLE).toList())) {
      return;
    }
    // A bag with rows on disk cannot follow other cells to an overflow, so it is one or the other.
    boolean mayKeepCells = depth > 0 && overflow == null;
    if (fold instanceof BagFold bags && mayKeepCells && (bagsSpilled || hasHotKey(bags))) {
      if (bags.rowBytes() > footprint.bytes() / 4) {
        bags.spill(layout.cells(1).toList().iterator(), space);
        bagsSpilled = true;
      }
    } else if (depth < DEEPEST_OVERFLOW && (size() > 1 || fold instanceof BagFold)) {
      spillCells();
    }
  }

  private boolean hasHotKey(BagFold bags) {
    return depth == DEEPEST_OVERFLOW || bags.rowBytes() > footprint.bytes() / 16 * 15;
  }

  /** Moves every cell to disk. */
  void spillCells() throws IOException {
    if (size() == 0) {
      return;
    }
    if (overflow == null) {
      overflow = new Overflow(grouping, space, cellCodec, depth + 1);
    }
    panes.mute();
    overflow.add(cells(1).map(panes::detach));
    panes.takeChanges();
    rewritten = true;
    forgetCells();
  }

  private void forgetCells() {
    layout = newLayout();
    bagsSpilled = false;
    footprint.release();
    if (fold instanceof BagFold bags) {
      bags.emptied();
    }
  }

  /** Whether a batch that brings no rows has work here. */
  boolean isDue(long watermark, long now, boolean releaseSlices) {
    return layout.nextDue() <= watermark
        || panes.nextAlarm() <= now
        || (overflow != null && watermark == Times.END)
        || (slices != null
            && slices.size() > 0
            && (releaseSlices || slices.nextDue() <= watermark));
  }

  long size() {
    return layout.size() + (slices == null ? 0 : slices.size());
  }

  /** The cells and slices of about one key in {@code stride}. */
  Stream<Cell> cells(int stride) {
    Slices sliced = slices;
    return sliced == null
        ? layout.cells(stride)
        : Stream.concat(layout.cells(stride), sliced.cells(stride));
  }
}
