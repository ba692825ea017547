package dev.tidemark.runner.window;

import dev.tidemark.runner.flow.Envelope;
import dev.tidemark.runner.flow.Metadata;
import dev.tidemark.runner.flow.SliceGrid;
import dev.tidemark.runner.flow.Times;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.PaneInfo;
import org.jspecify.annotations.Nullable;

/**
 * The windows that one key has rows in. A slice lies in many, so they are counted, and made only as
 * far as they are listed.
 */
final class KeyWindows {
  final Object id;

  /** The windows of a slice that end by this watermark took its rows then. */
  private final long watermark;

  private final Map<BoundedWindow, List<Cell>> byWindow = new LinkedHashMap<>(2);
  private final NavigableMap<Long, List<Cell>> bySlice = new TreeMap<>();
  private @Nullable SliceGrid grid;

  /** Windows one after another, by the ends of the first and the last. */
  private record Stretch(SliceGrid grid, long firstEnd, long lastEnd) {}

  KeyWindows(Object id, long watermark) {
    this.id = id;
    this.watermark = watermark;
  }

  void add(Cell cell) {
    Envelope window = cell.window();
    if (window.isSlice()) {
      grid = window.grid();
      bySlice.computeIfAbsent(window.start(), absent -> new ArrayList<>(2)).add(cell);
    } else {
      byWindow.computeIfAbsent(window.window(), absent -> new ArrayList<>(2)).add(cell);
    }
  }

  /** The cells and slices that make up a window. */
  List<Cell> cells(Envelope window) {
    List<Cell> cells = new ArrayList<>(byWindow.getOrDefault(window.window(), List.of()));
    slicesIn(window).values().forEach(cells::addAll);
    return cells;
  }

  private Map<Long, List<Cell>> slicesIn(Envelope window) {
    return window.end() > watermark ? bySlice.subMap(window.start(), window.end()) : Map.of();
  }

  long count() {
    long count = unsliced().size();
    for (Stretch stretch : stretches()) {
      count += (stretch.lastEnd() - stretch.firstEnd()) / stretch.grid().period() + 1;
    }
    return count;
  }

  long firstEnd() {
    return windows(1, Times.NEVER).stream().mapToLong(Envelope::end).min().orElse(Times.NEVER);
  }

  /** Windows in no order, among them the first {@code most} of those that end by {@code time}. */
  List<Envelope> windows(int most, long time) {
    List<Envelope> windows = unsliced();
    int left = most;
    for (Stretch stretch : stretches()) {
      long last = Math.min(time, stretch.lastEnd());
      for (long end = stretch.firstEnd(); end <= last && left > 0; left--) {
        long start = end - stretch.grid().size();
        windows.add(Envelope.interval(start, end, PaneInfo.NO_FIRING, Metadata.NONE));
        end += stretch.grid().period();
      }
    }
    return windows;
  }

  private List<Envelope> unsliced() {
    List<Envelope> windows = new ArrayList<>();
    for (List<Cell> cells : byWindow.values()) {
      Envelope window = cells.get(0).window();
      if (bySlice.isEmpty() || slicesIn(window).isEmpty()) {
        windows.add(window);
      }
    }
    return windows;
  }

  private List<Stretch> stretches() {
    List<Stretch> stretches = new ArrayList<>();
    SliceGrid on = grid;
    if (on != null) {
      long covered = watermark;
      for (long start : bySlice.keySet()) {
        long first = on.firstEndAfter(Math.max(start, covered));
        long last = on.firstEndAfter(start + on.size()) - on.period();
        if (first <= last) {
          stretches.add(new Stretch(on, first, last));
          covered = last;
        }
      }
    }
    return stretches;
  }
}
