package dev.tidemark.runner.window;

import static java.util.Objects.requireNonNull;

import dev.tidemark.runner.flow.Envelope;
import dev.tidemark.runner.flow.Lane;
import dev.tidemark.runner.flow.Metadata;
import dev.tidemark.runner.flow.Tally;
import org.apache.beam.sdk.transforms.windowing.PaneInfo;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.jspecify.annotations.Nullable;

/** Works out a pane's timing and index, and sends it on unless it is empty and not asked for. */
final class PaneWriter {
  private final Grouping grouping;
  private final Fold fold;
  private final Lane lane;
  private final Tally tally;
  private final boolean alwaysOnTime;
  private final boolean alwaysLast;

  /** The cells of one window mostly fire together and alike, and can share an envelope. */
  private Envelope lastWindow = Envelope.GLOBAL;

  private Envelope lastEnvelope = Envelope.GLOBAL;

  PaneWriter(Grouping grouping, Fold fold, Lane lane) {
    this.grouping = grouping;
    this.fold = fold;
    this.lane = lane;
    this.tally = lane.tally(grouping.step.id());
    alwaysOnTime = grouping.windowing.getOnTimeBehavior() == Window.OnTimeBehavior.FIRE_ALWAYS;
    alwaysLast = grouping.windowing.getClosingBehavior() == Window.ClosingBehavior.FIRE_ALWAYS;
  }

  /** Whether a view wants to know why panes fire. */
  boolean explains() {
    return grouping.probe.panes.wanted();
  }

  /** Fires a cell. Unless this is its {@code last} pane, it has a {@link Progress}. */
  void write(Cell cell, long hold, long watermark, boolean last, String cause) {
    long end = cell.end();
    PaneInfo before = cell.progress == null ? null : cell.progress.lastPane;
    PaneInfo.Timing timing;
    if (end <= grouping.output || (before != null && before.getTiming() != PaneInfo.Timing.EARLY)) {
      timing = PaneInfo.Timing.LATE;
    } else {
      timing = end > watermark && !last ? PaneInfo.Timing.EARLY : PaneInfo.Timing.ON_TIME;
    }
    boolean wanted = timing == PaneInfo.Timing.ON_TIME && alwaysOnTime;
    if (!cell.unshown && !cell.hasNewRows() && !wanted && !(last && alwaysLast)) {
      return;
    }
    PaneInfo pane = next(before, timing, last);
    Object value;
    if (last) {
      value = fold.extract(cell.accumulator);
    } else {
      value = grouping.discarding ? fold.extract(cell.accumulator) : fold.peek(cell.accumulator);
      cell.accumulator = grouping.discarding ? fold.create() : cell.accumulator;
      cell.unshown = false;
      requireNonNull(cell.progress).lastPane = pane;
    }
    Envelope envelope = envelope(cell, pane);
    long timestamp = Math.min(hold, end - 1);
    if (explains()) {
      grouping.probe.emit(cell.key(), value, timestamp, envelope, cause);
    }
    tally.out++;
    lane.output().accept(KV.of(cell.key(), value), timestamp, envelope);
  }

  private PaneInfo next(@Nullable PaneInfo before, PaneInfo.Timing timing, boolean last) {
    long index = before == null ? 0 : before.getIndex() + 1;
    long onTimeIndex = before == null ? 0 : before.getNonSpeculativeIndex() + 1;
    onTimeIndex = timing == PaneInfo.Timing.EARLY ? -1 : onTimeIndex;
    PaneInfo known = lastEnvelope.pane();
    boolean same =
        known.getTiming() == timing
            && known.isLast() == last
            && known.getIndex() == index
            && known.getNonSpeculativeIndex() == onTimeIndex;
    return same ? known : PaneInfo.createPane(before == null, last, timing, index, onTimeIndex);
  }

  @SuppressWarnings("ReferenceEquality")
  private Envelope envelope(Cell cell, PaneInfo pane) {
    Envelope window = cell.window();
    Metadata metadata = cell.drained || grouping.job.draining ? Metadata.DRAINED : Metadata.NONE;
    if (pane != lastEnvelope.pane()
        || metadata != lastEnvelope.metadata()
        || window != lastWindow) {
      lastWindow = window;
      lastEnvelope = window.with(pane, metadata);
    }
    return lastEnvelope;
  }
}
