package dev.tidemark.runner.window;

import dev.tidemark.runner.flow.Alarm;
import dev.tidemark.runner.flow.AlarmQueue;
import dev.tidemark.runner.flow.Envelope;
import dev.tidemark.runner.flow.KeyTable;
import dev.tidemark.runner.flow.Times;
import dev.tidemark.runner.flow.WindowMap;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The layout for windows that do not merge: a table of keys for each window. A window has one alarm
 * for all its keys, and its table goes in one piece.
 */
final class WindowTables implements Layout {
  private final Grouping grouping;
  private final Fold fold;
  private final Panes panes;
  private final WindowMap<Table> tables = new WindowMap<>();
  private final AlarmQueue<Table> alarms = new AlarmQueue<>();
  private long size;

  private static final class Table extends WindowMap.Entry implements Alarm {
    KeyTable<Cell> cells = new KeyTable<>();
    long due;
    private long queuedAt = Times.NEVER;

    Table(Envelope window, long due) {
      super(window);
      this.due = due;
    }

    @Override
    public long due() {
      return due;
    }

    @Override
    public long queuedAt() {
      return queuedAt;
    }

    @Override
    public void queuedAt(long time) {
      queuedAt = time;
    }
  }

  WindowTables(Grouping grouping, Fold fold, Panes panes) {
    this.grouping = grouping;
    this.fold = fold;
    this.panes = panes;
  }

  private Table table(Envelope window) {
    Table table = tables.get(window);
    if (table == null) {
      table = tables.add(new Table(window, grouping.nextEvent(window.end(), grouping.input)));
      alarms.schedule(table);
    }
    return table;
  }

  boolean has(Envelope window) {
    return tables.get(window) != null;
  }

  @Override
  public Cell cell(Object id, int hash, Envelope window) {
    Table table = table(window);
    Cell cell = table.cells.get(id, hash);
    if (cell == null) {
      cell = new Cell(id, hash, table.window, fold.create());
      table.cells.add(cell);
      size++;
    }
    return cell;
  }

  @Override
  public @Nullable Cell first(int hash, Envelope window) {
    Table table = window.single() ? tables.get(window) : null;
    return table == null ? null : table.cells.first(hash);
  }

  /** Takes over a lane's partial results for one window. */
  void adopt(Envelope window, List<Cell> partials) {
    Table table = table(window);
    boolean cares = panes.caresFor(window.end());
    if (table.cells.size() == 0) {
      table.cells = new KeyTable<>(partials.size());
    }
    for (Cell partial : partials) {
      Cell cell = adopt(table, partial);
      if (cares) {
        panes.touch(cell);
      }
    }
  }

  /** Takes over one partial result, and returns the cell that now has its rows. */
  Cell adopt(Cell partial) {
    return adopt(table(partial.window), partial);
  }

  private Cell adopt(Table table, Cell partial) {
    Cell cell = table.cells.get(partial.id, partial.hash);
    if (cell == null) {
      table.cells.add(partial);
      size++;
      return partial;
    }
    cell.consume(partial, fold, grouping);
    return cell;
  }

  @Override
  public void advance(long watermark) {
    advance(watermark, watermark);
  }

  /** Advances only the windows that are due by {@code limit}. */
  void advance(long limit, long watermark) {
    for (Table table; (table = alarms.poll(limit)) != null; ) {
      grouping.job.checkRunning();
      for (Cell cell : table.cells) {
        panes.pass(cell);
      }
      table.due = grouping.expiry(table.window.end());
      if (table.due > watermark) {
        alarms.schedule(table);
      } else {
        tables.remove(table);
        size -= table.cells.size();
      }
    }
  }

  @Override
  public long nextDue() {
    return alarms.earliest();
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public Stream<Cell> cells(int stride) {
    return tables.values().stream().flatMap(table -> table.cells.sample(stride));
  }

  @Override
  public void remove(Cell cell) {
    table(cell.window).cells.remove(cell);
    size--;
  }
}
