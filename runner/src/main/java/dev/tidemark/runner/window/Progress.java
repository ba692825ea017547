package dev.tidemark.runner.window;

import dev.tidemark.runner.flow.Alarm;
import dev.tidemark.runner.flow.Input;
import dev.tidemark.runner.flow.Output;
import dev.tidemark.runner.flow.Times;
import dev.tidemark.runner.trigger.TriggerState;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.transforms.windowing.PaneInfo;
import org.jspecify.annotations.Nullable;

/** How far a cell has got with its panes. It is the cell's processing-time alarm as well. */
final class Progress implements Alarm {
  final Cell cell;

  /** The last pane written. Cleared when a merge gives the window new bounds. */
  @Nullable PaneInfo lastPane;

  /** Null if the trigger keeps no state, or has yet to see the window. */
  @Nullable TriggerState trigger;

  /** Whether another window merged with this one in this batch, and whether that made it longer. */
  boolean reshaped;

  boolean grew;

  /** The trigger states of the cells that this one took in during this batch, if any. */
  @Nullable List<TriggerState> absorbed;

  /** The time of the next pane, which holds the output watermark. Cleared by each pane. */
  long hold = Times.NEVER;

  /** The processing time at which to look at the trigger again. */
  long alarm = Times.NEVER;

  private long queuedAt = Times.NEVER;

  Progress(Cell cell) {
    this.cell = cell;
  }

  /** Keeps the trigger states that another window brings to a merge. */
  void absorb(Progress other) {
    reshaped = true;
    absorbed = absorbed == null ? new ArrayList<>(2) : absorbed;
    if (other.trigger != null) {
      absorbed.add(other.trigger);
    }
    if (other.absorbed != null) {
      absorbed.addAll(other.absorbed);
    }
  }

  /** Loads the trigger's state. See {@link dev.tidemark.runner.flow.Preload}. */
  long preload() {
    return trigger == null ? 0 : trigger.preload();
  }

  @Override
  public long due() {
    return alarm;
  }

  @Override
  public long queuedAt() {
    return queuedAt;
  }

  @Override
  public void queuedAt(long time) {
    queuedAt = time;
  }

  void save(Output out) throws IOException {
    out.flag(lastPane != null);
    if (lastPane != null) {
      PaneInfo.PaneInfoCoder.INSTANCE.encode(lastPane, out);
    }
    out.flag(trigger != null);
    if (trigger != null) {
      trigger.save(out);
    }
    out.time(hold);
    out.time(alarm);
  }

  static Progress load(Input in, Cell cell) throws IOException {
    Progress progress = new Progress(cell);
    progress.lastPane = in.flag() ? PaneInfo.PaneInfoCoder.INSTANCE.decode(in) : null;
    progress.trigger = in.flag() ? TriggerState.load(in) : null;
    progress.hold = in.time();
    progress.alarm = in.time();
    return progress;
  }
}
