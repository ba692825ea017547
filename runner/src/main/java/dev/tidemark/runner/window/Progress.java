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

  /** Null if the trigger keeps no state, or has yet to see the window in its present bounds. */
  @Nullable TriggerState trigger;

  /** The trigger states of the windows that merged in this batch, or null if none did. */
  @Nullable List<TriggerState> merged;

  /** The time of the next pane, which holds the output watermark. Cleared by each pane. */
  long hold = Times.NEVER;

  /** The processing time at which to look at the trigger again. */
  long alarm = Times.NEVER;

  private long queuedAt = Times.NEVER;

  Progress(Cell cell) {
    this.cell = cell;
  }

  /** The trigger states that this window brings to a merge. */
  List<TriggerState> mergeStates() {
    if (merged == null) {
      merged = new ArrayList<>(2);
      if (trigger != null) {
        merged.add(trigger);
      }
    }
    return merged;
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
