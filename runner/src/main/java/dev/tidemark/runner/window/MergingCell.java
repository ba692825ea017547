package dev.tidemark.runner.window;

import dev.tidemark.runner.flow.Alarm;
import dev.tidemark.runner.flow.AlarmQueue;
import dev.tidemark.runner.flow.Envelope;
import dev.tidemark.runner.flow.Times;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A cell in a window that may merge. No other key shares its bounds, so it is its own alarm. */
class MergingCell extends Cell implements Alarm {
  long due = Times.NEVER;
  private long queuedAt = Times.NEVER;

  MergingCell(Object id, int hash, Envelope window, @Nullable Object accumulator) {
    super(id, hash, window, accumulator);
  }

  /** Passes the cells that are due to {@code panes}, and those that end there to {@code remove}. */
  static <C extends MergingCell> void advance(
      AlarmQueue<C> alarms, long watermark, Grouping grouping, Panes panes, Consumer<C> remove) {
    for (C cell; (cell = alarms.poll(watermark)) != null; ) {
      if (panes.pass(cell)) {
        cell.due = grouping.expiry(cell.end());
        alarms.schedule(cell);
      } else {
        remove.accept(cell);
      }
    }
  }

  @Override
  public final long due() {
    return dead ? Times.NEVER : due;
  }

  @Override
  public final long queuedAt() {
    return queuedAt;
  }

  @Override
  public final void queuedAt(long time) {
    queuedAt = time;
  }
}
