package dev.tidemark.io.sink;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The latest result for each window and key. A merged session replaces the ones that it covers. */
final class LatestLines {
  private static final int WINDOW_BYTES = 2 * SortKey.TIME_BYTES;

  private final boolean windowed;

  /** By key, then by the start of the window. */
  private final Map<ByteBuffer, NavigableMap<Long, Line>> lines = new HashMap<>();

  private LatestLines(boolean windowed) {
    this.windowed = windowed;
  }

  /**
   * Updates a table.
   *
   * @param windowed whether the lines' keys start with a window's start and end
   */
  static List<Line> update(List<Line> table, Iterable<Line> news, boolean windowed) {
    LatestLines latest = new LatestLines(windowed);
    table.forEach(latest::add);
    news.forEach(latest::add);
    return latest.lines.values().stream().flatMap(windows -> windows.values().stream()).toList();
  }

  private void add(Line line) {
    if (line.isMarker()) {
      return;
    }
    int skipped = windowed ? WINDOW_BYTES : 0;
    NavigableMap<Long, Line> windows =
        lines.computeIfAbsent(
            ByteBuffer.wrap(line.key, skipped, line.key.length - skipped),
            unused -> new TreeMap<>());
    long start = windowed ? SortKey.timeAt(line.key, 0) : 0;
    long end = end(line);
    Map.Entry<Long, Line> before = windows.floorEntry(start);
    if (before != null && end(before.getValue()) >= end) {
      boolean sameWindow = before.getKey() == start && end(before.getValue()) == end;
      if (!sameWindow || before.getValue().pane > line.pane) {
        return;
      }
    }
    // No window in the table covers another, so their ends are in order too.
    Iterator<Line> later = windows.tailMap(start, true).values().iterator();
    while (later.hasNext() && end(later.next()) <= end) {
      later.remove();
    }
    windows.put(start, line);
  }

  private long end(Line line) {
    return windowed ? SortKey.timeAt(line.key, SortKey.TIME_BYTES) : 0;
  }
}
