package dev.tidemark.runner.window;

import dev.tidemark.runner.exchange.Exchange;
import dev.tidemark.runner.exchange.Rows;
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

  private static final int ROWS_BETWEEN_CHECKS = 16384;

  /** Rows are combined this many at a time. */
  private static final int RUN = 128;

  private static final int FIRST_RUN = 4;

  private final Grouping grouping;
  private final Lane lane;
  private final int step;
  private final int groups;

  /** Whether the trigger or the pane needs more of the rows than their accumulator. */
  private final boolean detailed;

  private final Fold fold;
  private final Footprint footprint;
  private final Exchange.Writer overflow;
  private final Exchange.Writer uncombined;
  private final WindowMap<Table> tables = new WindowMap<>();
  private final Preload preload = new Preload();
  private Rows gathered = new Rows(FIRST_RUN);
  private long size;

  /** The rows taken and the results made since the lane was last full. */
  private long rowsTaken;

  private long resultsMade;

  /** So many rows go to their owners as they are, because keys hardly repeated. */
  private long toPassOn;

  private int untilCheck = ROWS_BETWEEN_CHECKS;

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
    this.fold = grouping.newFold();
    this.footprint = new Footprint(grouping, fold, space);
    this.overflow = overflow;
    this.uncombined = uncombined;
    lane.afterEachTask(this::endTask);
    this.step = grouping.step.id();
    this.detailed = grouping.timed || !grouping.trigger.stateless();
  }

  @Override
  public void add(Object id, int hash, @Nullable Object value, long timestamp, Envelope envelope) {
    if (toPassOn > 0 && envelope.single()) {
      toPassOn--;
      uncombined.add(id, hash, value, timestamp, envelope);
    } else if (envelope.single() || envelope.isSlice()) {
      gathered.add(id, hash, value, timestamp, envelope);
      if (gathered.isFull()) {
        combine();
      }
    } else {
      envelope.parts().forEach(window -> add(id, hash, value, timestamp, window));
    }
  }

  /** A buffer that is made anew for each task stays young, which keeps stores into it cheap. */
  private void endTask() {
    if (gathered.size() > 0) {
      combine();
    }
    gathered = new Rows(FIRST_RUN);
  }

  private void combine() {
    Rows rows = gathered;
    int caller = lane.enter(step);
    try {
      addAll(rows, preload(rows));
      rowsTaken += rows.size();
      untilCheck -= rows.size();
      if (untilCheck <= 0) {
        checkSize();
      }
    } catch (RuntimeException e) {
      throw lane.fail(grouping.step, e);
    }
    lane.enter(caller);
    if (rows.size() < RUN) {
      gathered = new Rows(RUN);
    } else {
      rows.clear();
    }
  }

  /** Returns each row's table. */
  private PartialTable[] preload(Rows rows) {
    PartialTable[] parts = new PartialTable[rows.size()];
    Envelope window = rows.envelope(0);
    Table table = table(window);
    long loaded = 0;
    for (int row = 0; row < parts.length; row++) {
      if (rows.envelope(row) != window) {
        window = rows.envelope(row);
        table = table(window);
      }
      int hash = rows.hash(row);
      int group = Keys.group(hash, groups);
      PartialTable part = table.byGroup[group];
      if (part == null) {
        part = newPart(table, group);
      }
      parts[row] = part;
      loaded += part.preload(hash);
    }
    preload.keep(loaded);
    return parts;
  }

  private void addAll(Rows rows, PartialTable[] parts) {
    for (int row = 0; row < parts.length; row++) {
      PartialTable table = parts[row];
      int slot = table.find(rows.id(row), rows.hash(row));
      boolean fresh = slot < 0;
      if (fresh) {
        slot = table.insert(slot, rows.id(row), rows.hash(row), fold.create());
        size++;
        resultsMade++;
      }
      Envelope envelope = rows.envelope(row);
      if (detailed
          || envelope.metadata().drained()
          || !table.addBare(slot, rows.value(row), fold)) {
        table
            .keepCell(slot, fresh)
            .add(rows.value(row), rows.timestamp(row), envelope, fold, grouping);
      }
    }
  }

  private Table table(Envelope window) {
    Table table = tables.get(window);
    return table == null ? open(window) : table;
  }

  private PartialTable newPart(Table table, int group) {
    int expected = tables.values().size() > 4 ? 0 : usualSize / groups;
    PartialTable part = new PartialTable(table.window, grouping.job.batchTime, expected);
    table.byGroup[group] = part;
    return part;
  }

  private Table open(Envelope window) {
    firstEnd = Math.min(firstEnd, Math.min(window.end(), grouping.expiry(window.end())));
    since = Math.min(since, grouping.job.batchTime);
    return tables.add(new Table(window, groups));
  }

  /** One row can fan out without limit, so a full lane cannot wait for the end of the batch. */
  private void checkSize() {
    untilCheck = ROWS_BETWEEN_CHECKS;
    if (size > MOST_CELLS || footprint.exceeded(size, cells(1))) {
      toPassOn = rowsTaken < 2 * resultsMade ? PASSED_ON_PER_RESULT * size : 0;
      rowsTaken = 0;
      resultsMade = 0;
      for (Table table : take(Times.NEVER)) {
        for (PartialTable part : table.parts().toList()) {
          for (Cell cell : part.cells()) {
            overflow.add(cell.id, cell.hash, cell, 0, table.window);
          }
        }
      }
    }
  }

  /** Gives away the tables that have a window that ends by {@code watermark}. */
  List<Table> take(long watermark) {
    if (firstEnd > watermark || size == 0) {
      return List.of();
    }
    List<Table> taken = new ArrayList<>();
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
