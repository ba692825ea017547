package dev.tidemark.runner.flow;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.apache.beam.sdk.transforms.windowing.IntervalWindow;
import org.apache.beam.sdk.transforms.windowing.PaneInfo;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * All that a row carries beside its value and time: windows, pane and metadata. An envelope is
 * immutable and shared by many rows, so a step can remember what it worked out for one by identity.
 *
 * <p>Windows that follow from two numbers are made only when somebody looks at them.
 */
public final class Envelope {
  public static final Envelope GLOBAL =
      of(GlobalWindow.INSTANCE, PaneInfo.NO_FIRING, Metadata.NONE);

  private final long start;
  private final long end;
  private final PaneInfo pane;
  private final Metadata metadata;
  private final @Nullable SliceGrid grid;
  private final boolean single;
  private @Nullable BoundedWindow window;
  private @Nullable List<Envelope> parts;

  private Envelope(
      long start,
      long end,
      PaneInfo pane,
      Metadata metadata,
      @Nullable SliceGrid grid,
      boolean single) {
    this.start = start;
    this.end = end;
    this.pane = pane;
    this.metadata = metadata;
    this.grid = grid;
    this.single = single;
  }

  public static Envelope of(BoundedWindow window, PaneInfo pane, Metadata metadata) {
    long start = window instanceof IntervalWindow span ? span.start().getMillis() : Times.START;
    Envelope envelope = interval(start, Times.endOf(window), pane, metadata);
    envelope.window = window;
    return envelope;
  }

  public static Envelope of(
      Collection<? extends BoundedWindow> windows, PaneInfo pane, Metadata metadata) {
    if (windows.size() == 1) {
      return of(windows.iterator().next(), pane, metadata);
    }
    List<Envelope> parts = new ArrayList<>(windows.size());
    long firstEnd = Times.END;
    for (BoundedWindow window : windows) {
      parts.add(of(window, pane, metadata));
      firstEnd = Math.min(firstEnd, Times.endOf(window));
    }
    Envelope envelope = new Envelope(Times.START, firstEnd, pane, metadata, null, false);
    envelope.parts = parts;
    return envelope;
  }

  /** One interval window. */
  public static Envelope interval(long start, long end, PaneInfo pane, Metadata metadata) {
    return new Envelope(start, end, pane, metadata, null, true);
  }

  /** All the sliding windows that hold the slice that begins at {@code start}. */
  public static Envelope slice(SliceGrid grid, long start, PaneInfo pane, Metadata metadata) {
    return new Envelope(start, grid.firstEndAfter(start), pane, metadata, grid, false);
  }

  /** The same single window with another pane and metadata. */
  public Envelope with(PaneInfo pane, Metadata metadata) {
    Envelope envelope = interval(start, end, pane, metadata);
    envelope.window = window;
    return envelope;
  }

  /** Whether two envelopes, each of one window or one slice, have the same windows. */
  public boolean sameWindows(Envelope other) {
    return this == other
        || (end == other.end
            && start == other.start
            && single == other.single
            && (!single || window().equals(other.window())));
  }

  /** The grid that the slice lies on, or null if this is no slice. */
  public @Nullable SliceGrid grid() {
    return grid;
  }

  /** Whether there is exactly one window. */
  public boolean single() {
    return single;
  }

  /** Whether the windows are all those of one slice. */
  public boolean isSlice() {
    return grid != null;
  }

  /** The start of the only window, if it is an interval, or of the slice. */
  public long start() {
    return start;
  }

  /** The end of the window that ends first. */
  public long end() {
    return end;
  }

  public PaneInfo pane() {
    return pane;
  }

  public Metadata metadata() {
    return metadata;
  }

  /** The only window. */
  public BoundedWindow window() {
    BoundedWindow made = window;
    if (made == null) {
      if (!single) {
        throw new IllegalStateException("The row is not in exactly one window");
      }
      made = new IntervalWindow(Instant.ofEpochMilli(start), Instant.ofEpochMilli(end));
      window = made;
    }
    return made;
  }

  /** One envelope for each window. */
  public List<Envelope> parts() {
    if (single) {
      return List.of(this);
    }
    List<Envelope> made = parts;
    if (made == null) {
      SliceGrid slices = requireNonNull(grid);
      made = new ArrayList<>();
      for (long e = end; e - slices.size() <= start; e += slices.period()) {
        made.add(interval(e - slices.size(), e, pane, metadata));
      }
      made = List.copyOf(made);
      parts = made;
    }
    return made;
  }

  public List<BoundedWindow> windows() {
    return single ? List.of(window()) : parts().stream().map(Envelope::window).toList();
  }
}
