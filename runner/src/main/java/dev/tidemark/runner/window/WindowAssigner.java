package dev.tidemark.runner.window;

import dev.tidemark.runner.flow.Envelope;
import dev.tidemark.runner.flow.Lane;
import dev.tidemark.runner.flow.Receiver;
import dev.tidemark.runner.flow.SliceGrid;
import dev.tidemark.runner.flow.Tally;
import dev.tidemark.runner.plan.Step;
import dev.tidemark.runner.plan.Work;
import java.util.Collection;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.Sessions;
import org.apache.beam.sdk.transforms.windowing.WindowFn;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/** Puts rows into windows. Rows with the same windows share one envelope. */
public final class WindowAssigner implements Receiver {
  private static final int CACHED = 1024;
  private static final int MISSES_PER_MOVE = 16;

  private final Lane lane;
  private final Step step;
  private final int id;
  private final Tally tally;
  private final WindowFn<Object, BoundedWindow> windowFn;
  private final @Nullable SliceGrid grid;
  private final Receiver output;

  /** Stock windows are the same for all times in a stretch this long; 0 for other windows. */
  private final long width;

  private final long offset;
  private final long gap;
  private final @Nullable Envelope[] byStretch = new Envelope[CACHED];
  private Envelope last = Envelope.GLOBAL;

  /**
   * The stretch that most rows are in, which is found with no division, and where they came from.
   */
  private Envelope usual = Envelope.GLOBAL;

  private @Nullable Envelope usualFrom;
  private long usualStart;
  private long usualEnd;
  private int untilUsualMoves;

  public WindowAssigner(Lane lane, Step step, Work.Assign work) {
    this.lane = lane;
    this.step = step;
    this.id = step.id();
    this.tally = lane.tally(id);
    this.windowFn = work.windowFn().get();
    this.grid = SliceGrid.of(windowFn);
    this.output = lane.output(step.output());
    WindowFn<?, ?> stock = windowFn;
    this.gap = stock instanceof Sessions sessions ? sessions.getGapDuration().getMillis() : 0;
    if (stock instanceof FixedWindows fixed) {
      width = fixed.getSize().getMillis();
      offset = fixed.getOffset().getMillis();
    } else {
      width = grid == null ? 0 : grid.width();
      offset = grid == null ? 0 : grid.offset();
    }
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public void accept(@Nullable Object value, long timestamp, Envelope envelope) {
    tally.in++;
    tally.out++;
    Envelope windows =
        envelope == usualFrom && timestamp >= usualStart && timestamp < usualEnd
            ? usual
            : known(timestamp, envelope);
    // One call for all stock windows, or the compiler would copy the later steps into each.
    if (windows != null) {
      output.accept(value, timestamp, windows);
    } else {
      for (Envelope part : envelope.parts()) {
        Envelope assigned = assign(value, timestamp, part);
        if (assigned.single() || !assigned.parts().isEmpty()) {
          output.accept(value, timestamp, assigned);
        }
      }
    }
  }

  /** The windows of a row, if they are stock windows. */
  private @Nullable Envelope known(long timestamp, Envelope from) {
    if (!from.single()) {
      return null;
    } else if (gap > 0) {
      return Envelope.interval(timestamp, timestamp + gap, from.pane(), from.metadata());
    }
    // Before 1970 Beam's stock windows are irregular, so there the WindowFn is always asked.
    return width > 0 && timestamp >= 0 ? cached(timestamp, from) : null;
  }

  /** Stock windows do not look at the value. Kept out of here, it may never need allocating. */
  private Envelope cached(long timestamp, Envelope from) {
    int slot = (int) ((timestamp - offset) / width) & (CACHED - 1);
    Envelope cached = byStretch[slot];
    if (cached == null
        || timestamp < cached.start()
        || timestamp - cached.start() >= width
        || !carries(cached, from)) {
      cached = stock(timestamp, from);
      byStretch[slot] = cached;
    }
    if (--untilUsualMoves < 0) {
      untilUsualMoves = MISSES_PER_MOVE;
      usual = cached;
      usualFrom = from;
      usualStart = Math.max(0, cached.start());
      usualEnd = cached.start() + width;
    }
    return cached;
  }

  private Envelope stock(long timestamp, Envelope from) {
    long start = timestamp - Math.floorMod(timestamp - offset, width);
    return grid == null
        ? assign(null, timestamp, from)
        : Envelope.slice(grid, start, from.pane(), from.metadata());
  }

  @SuppressWarnings("ReferenceEquality")
  private static boolean carries(Envelope assigned, Envelope from) {
    return assigned.pane() == from.pane() && assigned.metadata() == from.metadata();
  }

  private Envelope assign(@Nullable Object value, long timestamp, Envelope from) {
    int caller = lane.enter(id);
    Collection<BoundedWindow> windows;
    try {
      windows = windowFn.assignWindows(context(value, timestamp, from));
    } catch (Exception | Error e) {
      throw lane.fail(step, e);
    }
    lane.enter(caller);
    boolean same =
        windows.size() == 1
            && last.single()
            && carries(last, from)
            && last.window().equals(windows.iterator().next());
    if (!same) {
      last = Envelope.of(windows, from.pane(), from.metadata());
    }
    return last;
  }

  private WindowFn<Object, BoundedWindow>.AssignContext context(
      @Nullable Object value, long timestamp, Envelope from) {
    return windowFn.new AssignContext() {
      @Override
      public @Nullable Object element() {
        return value;
      }

      @Override
      public Instant timestamp() {
        return Instant.ofEpochMilli(timestamp);
      }

      @Override
      public BoundedWindow window() {
        return from.window();
      }
    };
  }
}
