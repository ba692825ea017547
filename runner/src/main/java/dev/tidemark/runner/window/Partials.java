package dev.tidemark.runner.window;

import static java.util.Objects.requireNonNull;

import dev.tidemark.runner.exchange.Exchange;
import dev.tidemark.runner.exchange.SpillSpace;
import dev.tidemark.runner.flow.Envelope;
import dev.tidemark.runner.flow.Keys;
import dev.tidemark.runner.flow.Lane;
import dev.tidemark.runner.flow.Preload;
import dev.tidemark.runner.flow.Times;
import dev.tidemark.runner.flow.WindowMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Combines a lane's rows before the shuffle, by window or slice. The results stay in the lane until
 * a trigger or a checkpoint needs them, and then go to their owners as whole tables.
 */
final class Partials implements RowInlet.Target {
  /**
   * Past this many, tables fall out of the cache and keys repeat too rarely to be worth keeping.
   */
  private static final int MOST_CELLS = 1 << 18;

  /** After a full lane that saved little, it is tried again only after this many times its size. */
  private static final int PASSED_ON_PER_RESULT = 32;

  private static final int ROWS_BETWEEN_CHECKS = 1 << 14;

  private final Grouping grouping;
  private final Lane lane;
  private final int step;
  private final int groups;

  private final Slots slots;
  private final Footprint footprint;
  private final Exchange.Writer overflow;
  private final Exchange.Writer uncombined;
  private final WindowMap<Table> tables = new WindowMap<>();
  private final Preload preload = new Preload();

  /** The window of the latest row, which most likely is that of the next, and its tables. */
  private @Nullable Envelope latestWindow;

  private @Nullable PartialTable[] latestParts = new PartialTable[0];
  private @Nullable GatheredRows gathered;
  private long size;

  /** The rows taken and the results made since the lane was last full. */
  private long rowsTaken;

  private long resultsMade;

  /** So many rows go to their owners as they are, because keys hardly repeated. */
  private long toPassOn;

  /** No table is needed before the watermark gets here. */
  private long firstEnd = Times.NEVER;

  /** When the oldest row that is still here arrived, or earlier. */
  private long since = Times.NEVER;

  /** The size of the last table given away. The next one is likely to grow as large. */
  private int usualSize;

  /** The partial results of one window or slice, by key group. */
  static final class Table extends WindowMap.Entry {
    final @Nullable PartialTable[] byGroup;

    Table(Envelope window, int groups) {
      super(window);
      byGroup = new PartialTable[groups];
    }

    Stream<PartialTable> parts() {
      return Arrays.stream(byGroup).filter(Objects::nonNull);
    }
  }

  Partials(
      Grouping grouping,
      Lane lane,
      SpillSpace space,
      Exchange.Writer overflow,
      Exchange.Writer uncombined) {
    this.grouping = grouping;
    this.lane = lane;
    this.groups = grouping.job.keyGroups();
    Fold fold = grouping.newFold();
    this.slots = fold.slots();
    this.footprint = new Footprint(grouping, fold, space);
    this.overflow = overflow;
    this.uncombined = uncombined;
    this.step = grouping.step.id();
    lane.afterEachTask(this::combineGathered);
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public void add(Object id, int hash, @Nullable Object value, long timestamp, Envelope envelope) {
    if (envelope == latestWindow || turnTo(envelope)) {
      combine(id, hash, value, timestamp, envelope);
    } else if (envelope.single()) {
      toPassOn--;
      uncombined.add(id, hash, value, timestamp, envelope);
    } else {
      for (Envelope window : envelope.parts()) {
        if (!grouping.late(window)) {
          add(id, hash, value, timestamp, window);
        }
      }
    }
  }

  /** Makes a window or slice the latest, if its rows are to be combined. */
  private boolean turnTo(Envelope window) {
    // The tables have no room to say that a drain caused a row.
    if (window.metadata().drained() || !(window.single() ? toPassOn <= 0 : window.isSlice())) {
      return false;
    }
    Table found = tables.get(window);
    latestParts = (found == null ? open(window) : found).byGroup;
    latestWindow = window;
    return true;
  }

  private void combine(
      Object id, int hash, @Nullable Object value, long timestamp, Envelope window) {
    int caller = lane.enter(step);
    int group = Keys.group(hash, latestParts.length);
    PartialTable known = latestParts[group];
    PartialTable part = known == null ? newPart(window, group) : known;
    if (part.family() == Keys.NO_FAMILY && part.size() > 0) {
      gather(part, id, hash, value, timestamp);
    } else if (part.add(id, hash, value, timestamp)) {
      count(1);
    }
    if ((++rowsTaken & (ROWS_BETWEEN_CHECKS - 1)) == 0) {
      combineGathered();
      checkSize();
    }
    lane.enter(caller);
  }

  private void gather(
      PartialTable part, Object id, int hash, @Nullable Object value, long timestamp) {
    if (gathered == null) {
      gathered = new GatheredRows();
    }
    if (!gathered.add(part, id, hash, value, timestamp)) {
      count(gathered.combine());
    }
  }

  private void count(int results) {
    size += results;
    resultsMade += results;
  }

  /** A buffer that is made anew now and then stays young, which keeps stores into it cheap. */
  private void combineGathered() {
    if (gathered != null) {
      int caller = lane.enter(step);
      try {
        count(gathered.combine());
      } catch (RuntimeException e) {
        throw lane.fail(grouping.step, e);
      }
      lane.enter(caller);
      gathered = null;
    }
  }

  private PartialTable newPart(Envelope window, int group) {
    int expected = tables.values().size() > 4 ? 0 : usualSize / groups;
    PartialTable part =
        new PartialTable(requireNonNull(tables.get(window)).window, grouping, slots, expected);
    latestParts[group] = part;
    return part;
  }

  private Table open(Envelope window) {
    firstEnd = Math.min(firstEnd, Math.min(window.end(), grouping.expiry(window.end())));
    since = Math.min(since, grouping.job.batchTime);
    return tables.add(new Table(window, groups));
  }

  /** One row can fan out without limit, so a full lane cannot wait for the end of the batch. */
  private void checkSize() {
    if (size > MOST_CELLS || footprint.exceeded(size, sample())) {
      toPassOn = rowsTaken < 2 * resultsMade ? PASSED_ON_PER_RESULT * size : 0;
      rowsTaken = 0;
      resultsMade = 0;
      for (Table table : take(Times.NEVER)) {
        for (PartialTable part : table.parts().toList()) {
          for (Cell cell : part.cells(preload)) {
            overflow.add(cell.id, cell.hash, cell, 0, table.window);
          }
        }
      }
    }
  }

  /** Streams would do, but a DoFn that uses them too would then be compiled worse, and twice. */
  private List<Cell> sample() {
    List<Cell> sample = new ArrayList<>();
    for (Table table : tables.values()) {
      for (PartialTable part : table.byGroup) {
        if (part != null && part.size() > 0) {
          sample.add(part.anyCell());
          if (sample.size() == Footprint.SAMPLE) {
            return sample;
          }
        }
      }
    }
    return sample;
  }

  /** Gives away the tables that have a window that ends by {@code watermark}. */
  List<Table> take(long watermark) {
    if (firstEnd > watermark || size == 0) {
      return List.of();
    }
    List<Table> taken = new ArrayList<>();
    latestWindow = null;
    latestParts = new PartialTable[0];
    firstEnd = Times.NEVER;
    for (Table table : tables.values()) {
      long end = Math.min(table.window.end(), grouping.expiry(table.window.end()));
      if (end <= watermark) {
        taken.add(table);
      } else {
        firstEnd = Math.min(firstEnd, end);
      }
    }
    for (Table table : taken) {
      tables.remove(table);
      usualSize = table.parts().mapToInt(PartialTable::size).sum();
      size -= usualSize;
    }
    if (size == 0) {
      since = Times.NEVER;
      footprint.release();
    }
    return taken;
  }

  long since() {
    return since;
  }

  long size() {
    return size;
  }

  Stream<Cell> cells(int stride) {
    return tables.values().stream().flatMap(Table::parts).flatMap(cells -> cells.sample(stride));
  }
}
