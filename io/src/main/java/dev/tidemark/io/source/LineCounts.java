package dev.tidemark.io.source;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Finds the line at an offset in a file. Parallel readers start in the middle and do not know their
 * line, so it is counted only when one meets a bad row, and on from the nearest earlier count.
 */
final class LineCounts {
  private static final int MAX_FILES = 64;
  private static final Map<InputFile, NavigableMap<Long, Long>> KNOWN = new HashMap<>();

  private LineCounts() {}

  /** The number of lines before {@code offset}, which is a line's start. */
  static synchronized long before(InputFile file, long offset) throws IOException {
    if (KNOWN.size() > MAX_FILES) {
      KNOWN.clear();
    }
    NavigableMap<Long, Long> counts =
        KNOWN.computeIfAbsent(file, unused -> new TreeMap<>(Map.of(0L, 0L)));
    Map.Entry<Long, Long> nearest = requireNonNull(counts.floorEntry(offset));
    long lines = nearest.getValue();
    try (FileFeed feed = file.open()) {
      feed.seek(nearest.getKey());
      byte[] bytes = new byte[1 << 16];
      byte previous = 0;
      long left = offset - nearest.getKey();
      for (int read;
          left > 0 && (read = feed.read(bytes, 0, (int) Math.min(bytes.length, left))) > 0;
          left -= read) {
        for (int i = 0; i < read; i++) {
          lines += bytes[i] == '\r' || (bytes[i] == '\n' && previous != '\r') ? 1 : 0;
          previous = bytes[i];
        }
      }
    }
    counts.put(offset, lines);
    return lines;
  }
}
