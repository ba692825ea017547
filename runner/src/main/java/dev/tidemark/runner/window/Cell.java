package dev.tidemark.runner.window;

import dev.tidemark.runner.flow.Envelope;
import dev.tidemark.runner.flow.Input;
import dev.tidemark.runner.flow.Keyed;
import dev.tidemark.runner.flow.Output;
import dev.tidemark.runner.flow.Preload;
import dev.tidemark.runner.flow.Times;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * What is kept for one key in one window. A lane's partial result travels as a cell too, so its
 * owner can take it over as it is.
 */
class Cell extends Keyed {
  /** The window, or for a partial result perhaps a slice. */
  final Envelope window;

  /** The rows since the last discarding pane. Merged by the fold. */
  @Nullable Object accumulator;

  /** How many rows the trigger has not heard of. Added up on a merge; cleared when it hears. */
  int newRows;

  /** When the first of those arrived, or NEVER if there are none. The earliest wins a merge. */
  long newSince = Times.NEVER;

  /** The combined time of those of them that were not behind the output watermark, or NEVER. */
  long newTime = Times.NEVER;

  /** Whether the trigger has heard of rows that no pane has shown. Cleared by each pane. */
  boolean unshown;

  /** Whether a drain caused any of the rows. Never cleared. */
  boolean drained;

  /** Whether the cell is listed to be looked at in this batch, and for the next checkpoint. */
  boolean touched;

  boolean changed;

  /** Whether the cell has expired or been merged into another. */
  boolean dead;

  /** Null while there is nothing to say, as for most cells of the default trigger. */
  @Nullable Progress progress;

  Cell(Object id, int hash, Envelope window, @Nullable Object accumulator) {
    super(id, hash);
    this.window = window;
    this.accumulator = accumulator;
  }

  long end() {
    return window.end();
  }

  /** The window as it is now. */
  Envelope window() {
    return window;
  }

  @Override
  public final long preload() {
    return super.preload() + end() + Preload.of(accumulator) + Preload.of(progress);
  }

  final boolean hasNewRows() {
    return newSince != Times.NEVER;
  }

  final void add(
      @Nullable Object value, long timestamp, Envelope envelope, Fold fold, Grouping grouping) {
    Object next = fold.add(accumulator, value);
    if (next != accumulator) {
      accumulator = next;
    }
    if (newRows++ == 0) {
      newSince = grouping.job.batchTime;
    }
    if (grouping.timed) {
      newTime = grouping.withRow(newTime, timestamp);
    }
    if (envelope.metadata().drained()) {
      drained = true;
    }
  }

  /** Takes in the rows of another cell, which stays as it is. */
  final void addAll(Cell other, Fold fold, Grouping grouping) {
    addAll(other, fold.merge(accumulator, other.accumulator), grouping);
  }

  /** Takes in the rows of a cell that is never used again. */
  final void consume(Cell other, Fold fold, Grouping grouping) {
    addAll(other, fold.consume(accumulator, other.accumulator), grouping);
  }

  private void addAll(Cell other, @Nullable Object next, Grouping grouping) {
    if (next != accumulator) {
      accumulator = next;
    }
    newRows += other.newRows;
    newSince = Math.min(newSince, other.newSince);
    newTime = grouping.combineTimes(newTime, other.newTime);
    unshown |= other.unshown;
    drained |= other.drained;
  }

  final void save(Output out, Fold fold, boolean whole) throws IOException {
    fold.save(accumulator, out, whole);
    out.number(newRows);
    out.time(newSince);
    out.time(newTime);
    out.write((unshown ? 1 : 0) | (drained ? 2 : 0) | (progress != null ? 4 : 0));
    if (progress != null) {
      progress.save(out);
    }
  }

  final void load(Input in, Fold fold) throws IOException {
    accumulator = fold.load(accumulator, in);
    newRows = in.count();
    newSince = in.time();
    newTime = in.time();
    int flags = in.read();
    unshown = (flags & 1) != 0;
    drained = (flags & 2) != 0;
    progress = (flags & 4) == 0 ? null : Progress.load(in, this);
  }
}
