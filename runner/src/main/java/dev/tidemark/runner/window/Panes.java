package dev.tidemark.runner.window;

import dev.tidemark.runner.flow.AlarmQueue;
import dev.tidemark.runner.flow.ChangeLog;
import dev.tidemark.runner.flow.Envelope;
import dev.tidemark.runner.flow.Holds;
import dev.tidemark.runner.flow.Lane;
import dev.tidemark.runner.flow.Preload;
import dev.tidemark.runner.flow.Times;
import dev.tidemark.runner.trigger.TriggerProgram;
import dev.tidemark.runner.trigger.TriggerState;
import java.util.ArrayList;
import java.util.List;

/**
 * The life of one key group's cells, whatever their layout: it tells the trigger of new rows once a
 * batch, keeps holds and processing-time alarms, and has a pane written when the trigger is ready.
 */
final class Panes {
  private static final String EXPIRED = "the window expired";

  private final Grouping grouping;
  private final TriggerProgram trigger;
  private final Fold fold;
  private final PaneWriter writer;
  private final boolean logsChanges;
  private final List<Cell> touched = new ArrayList<>();
  private final AlarmQueue<Progress> alarms = new AlarmQueue<>();
  private final Holds holds = new Holds();
  private final Preload preload = new Preload();

  /** What a cell's trigger state was before a merge. Sessions merge with every row. */
  private final TriggerState before;

  private final List<TriggerState> justBefore;
  private final ChangeLog<Cell> changes = new ChangeLog<>(cell -> cell.dead);

  /** The watermark that triggers see: first the batch's old one, then its new one. */
  private long watermark;

  private long target;

  /** Whether some cells are on disk, so that nothing may fire before the input ends. */
  private boolean muted;

  private long now;

  Panes(Grouping grouping, Fold fold, Lane lane) {
    this.grouping = grouping;
    this.trigger = grouping.trigger;
    this.before = trigger.fresh().copy();
    this.justBefore = List.of(before);
    this.fold = fold;
    this.writer = new PaneWriter(grouping, fold, lane);
    this.logsChanges = grouping.job.settings().checkpoints();
  }

  /** Starts a batch that will move the watermark to {@code target}. */
  void begin(long target, long now) {
    this.watermark = grouping.input;
    this.target = target;
    this.now = now;
  }

  /** Whether cells of a window with this end must be passed to {@link #touch}. */
  boolean caresFor(long end) {
    return grouping.watched || end <= watermark || (logsChanges && grouping.expiry(end) > target);
  }

  /** Notes that a cell has new rows. */
  void touch(Cell cell) {
    if (!cell.touched && !muted && (grouping.watched || cell.end() <= watermark)) {
      cell.touched = true;
      touched.add(cell);
    }
    logChange(cell);
  }

  void logChange(Cell cell) {
    if (logsChanges && !cell.changed && grouping.expiry(cell.end()) > target) {
      cell.changed = true;
      changes.add(cell);
    }
  }

  /** Notes that another window merged with the cell's, which {@code grew} or stayed the same. */
  void reshape(Cell cell, boolean grew) {
    if (cell.progress != null || !trigger.stateless()) {
      Progress progress = progress(cell);
      progress.reshaped = true;
      if (grew) {
        progress.lastPane = null;
        progress.grew = true;
      }
    }
  }

  /**
   * Moves all that {@code from} has into {@code into}, which has been {@link #reshape reshaped}.
   */
  void absorb(Cell into, Cell from) {
    into.consume(from, fold, grouping);
    Progress other = from.progress;
    if (other != null) {
      Progress progress = progress(into);
      progress.absorb(other);
      setHold(progress, grouping.combineTimes(progress.hold, other.hold));
    }
    bury(from);
  }

  /** Evaluates the trigger of each cell that got rows, against the batch's old watermark. */
  void settle() {
    for (int i = 0; i < touched.size(); i++) {
      if (i % Preload.RUN == 0) {
        preload(touched.subList(i, Math.min(i + Preload.RUN, touched.size())));
      }
      Cell cell = touched.get(i);
      cell.touched = false;
      if (cell.dead) {
        continue;
      }
      if (trigger.followsEarlierSteps() && watermark < cell.end() && cell.end() <= target) {
        putOff(cell);
      } else {
        evaluate(cell);
      }
    }
    touched.clear();
    watermark = target;
  }

  private void preload(List<Cell> cells) {
    long loaded = 0;
    for (Cell cell : cells) {
      loaded += cell.end() + (cell.progress == null ? 0 : cell.progress.preload());
    }
    preload.keep(loaded);
  }

  /** An earlier step's on-time pane comes with the watermark, and must not fire an early one. */
  private void putOff(Cell cell) {
    if (cell.hasNewRows()) {
      hear(cell);
    }
    progress(cell).alarm = now;
    alarms.schedule(progress(cell));
  }

  /**
   * Deals with a cell whose end or expiry the watermark has passed. Returns whether it lives on.
   */
  boolean pass(Cell cell) {
    if (grouping.expiry(cell.end()) > watermark) {
      evaluate(cell);
      return true;
    }
    long hold = cell.progress == null ? Times.NEVER : cell.progress.hold;
    String cause = writer.explains() ? lastCause(cell) : "";
    writer.write(cell, grouping.combineTimes(hold, cell.newTime), watermark, true, cause);
    bury(cell);
    return false;
  }

  private String lastCause(Cell cell) {
    TriggerState state = state(cell);
    boolean onTime = cell.end() > grouping.input && trigger.ready(state, true, now);
    return onTime ? trigger.cause(state, true, now) : EXPIRED;
  }

  /** Evaluates the triggers whose processing time has come. */
  void ring() {
    for (Progress progress; (progress = alarms.poll(now)) != null; ) {
      if (!muted) {
        evaluate(progress.cell);
      }
    }
  }

  private void evaluate(Cell cell) {
    boolean ended = cell.end() <= watermark;
    if (cell.hasNewRows()) {
      hear(cell);
    }
    TriggerState state = state(cell);
    if (trigger.ready(state, ended, now)) {
      String cause = writer.explains() ? trigger.cause(state, ended, now) : "";
      trigger.fire(state, ended, now);
      Progress progress = progress(cell);
      writer.write(cell, progress.hold, watermark, false, cause);
      setHold(progress, Times.NEVER);
    }
    Progress progress = cell.progress;
    if (progress != null && !trigger.stateless()) {
      progress.alarm = trigger.alarm(state, now);
      alarms.schedule(progress);
    }
    logChange(cell);
  }

  /** Tells the trigger of a cell's merges and new rows, and places their hold. */
  private void hear(Cell cell) {
    boolean onTime = cell.end() > grouping.input;
    Progress progress = grouping.watched ? progress(cell) : cell.progress;
    if (progress != null) {
      if (!trigger.stateless()) {
        trigger.add(merged(progress, onTime), cell.newRows, cell.newSince);
      }
      if (grouping.timed && onTime) {
        setHold(progress, grouping.combineTimes(progress.hold, cell.newTime));
      } else if (!grouping.timed && grouping.holds && (onTime || progress.reshaped)) {
        setHold(progress, onTime ? cell.end() - 1 : Times.NEVER);
      }
      progress.reshaped = false;
      progress.grew = false;
      progress.absorbed = null;
    }
    cell.unshown = true;
    cell.newRows = 0;
    cell.newSince = Times.NEVER;
    cell.newTime = Times.NEVER;
  }

  /** A cell's own trigger state, with this batch's merges in it. */
  private TriggerState merged(Progress progress, boolean onTime) {
    TriggerState state = progress.trigger;
    List<TriggerState> from = List.of();
    if (state == null) {
      state = trigger.fresh().copy();
      progress.trigger = state;
    } else if (progress.reshaped) {
      before.set(state);
      from = justBefore;
      state.set(progress.grew ? trigger.fresh() : before);
    }
    if (progress.absorbed != null) {
      progress.absorbed.addAll(0, from);
      from = progress.absorbed;
    }
    if (progress.reshaped) {
      trigger.merge(state, from, !onTime);
    }
    return state;
  }

  private TriggerState state(Cell cell) {
    Progress progress = cell.progress;
    return progress == null || progress.trigger == null ? trigger.fresh() : progress.trigger;
  }

  private static Progress progress(Cell cell) {
    if (cell.progress == null) {
      cell.progress = new Progress(cell);
    }
    return cell.progress;
  }

  private void setHold(Progress progress, long hold) {
    holds.move(progress.hold, hold);
    progress.hold = hold;
  }

  /** Ends a cell. Lists may refer to it a while longer, so it lets go of its rows. */
  void bury(Cell cell) {
    cell.dead = true;
    cell.accumulator = null;
    if (cell.progress != null) {
      setHold(cell.progress, Times.NEVER);
      cell.progress.alarm = Times.NEVER;
    }
  }

  void mute() {
    muted = true;
    touched.clear();
  }

  /** Readies a cell for going to disk. Of its progress only its last pane still counts. */
  Cell detach(Cell cell) {
    Progress progress = cell.progress;
    if (progress != null) {
      cell.newTime = grouping.combineTimes(cell.newTime, progress.hold);
      setHold(progress, Times.NEVER);
      progress.alarm = Times.NEVER;
    }
    return cell;
  }

  /** Lets a cell count its panes on from one that came back from disk, if that had its bounds. */
  void inherit(Cell cell, Cell from, Envelope window) {
    if (from.progress != null
        && from.progress.lastPane != null
        && cell.window().sameWindows(window)) {
      progress(cell).lastPane = from.progress.lastPane;
    }
  }

  /** Takes up the hold and the alarm of a cell that came from a checkpoint. */
  void resume(Cell cell) {
    if (cell.progress != null) {
      holds.move(Times.NEVER, cell.progress.hold);
      alarms.schedule(cell.progress);
    }
  }

  long hold() {
    return holds.earliest();
  }

  long nextAlarm() {
    return alarms.earliest();
  }

  /** The cells that changed since the last call. */
  List<Cell> takeChanges() {
    List<Cell> cells = changes.take();
    cells.forEach(cell -> cell.changed = false);
    return cells;
  }
}
