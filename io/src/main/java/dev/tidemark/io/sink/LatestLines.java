package dev.tidemark.io.sink;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.beam.sdk.coders.AtomicCoder;
import org.apache.beam.sdk.coders.BooleanCoder;
import org.apache.beam.sdk.coders.ListCoder;

/** The latest result for each window and key. A merged session replaces the ones that it covers. */
final class LatestLines implements Iterable<Line> {
  private static final int WINDOW_BYTES = 2 * SortKey.TIME_BYTES;

  /** Whether the lines' keys start with a window's start and end. */
  private final boolean windowed;

  /** By key, then by the start of the window. */
  private final Map<ByteBuffer, NavigableMap<Long, Line>> lines = new HashMap<>();

  LatestLines(boolean windowed) {
    this.windowed = windowed;
  }

  boolean isEmpty() {
    return lines.isEmpty();
  }

  @Override
  public Iterator<Line> iterator() {
    return toList().iterator();
  }

  private List<Line> toList() {
    return lines.values().stream().flatMap(windows -> windows.values().stream()).toList();
  }

  void add(Line line) {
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

  static final class TableCoder extends AtomicCoder<LatestLines> {
    private static final long serialVersionUID = 1;

    @Override
    public void encode(LatestLines table, OutputStream out) throws IOException {
      BooleanCoder.of().encode(table.windowed, out);
      ListCoder.of(Line.CODER).encode(table.toList(), out);
    }

    @Override
    public LatestLines decode(InputStream in) throws IOException {
      LatestLines table = new LatestLines(BooleanCoder.of().decode(in));
      ListCoder.of(Line.CODER).decode(in).forEach(table::add);
      return table;
    }
  }
}
