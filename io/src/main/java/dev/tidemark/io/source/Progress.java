package dev.tidemark.io.source;

import dev.tidemark.io.IoMetrics;
import org.apache.beam.sdk.metrics.Counter;
import org.apache.beam.sdk.metrics.Metrics;

/** Keeps a reader's counters. They are published in steps, as a Beam counter is a lookup. */
final class Progress {
  private final Counter rowCounter = Metrics.counter(IoMetrics.NAMESPACE, IoMetrics.ROWS);
  private final Counter byteCounter = Metrics.counter(IoMetrics.NAMESPACE, IoMetrics.BYTES_READ);
  private int rows;
  private long publishedBytes;

  /** Counts a row, and tells whether it is time to publish. */
  boolean row() {
    return ++rows >= 8192;
  }

  /** Publishes the rows counted, and that {@code bytes} have been read in all. */
  void publish(long bytes) {
    if (rows > 0 || bytes > publishedBytes) {
      rowCounter.inc(rows);
      byteCounter.inc(Math.max(0, bytes - publishedBytes));
      rows = 0;
      publishedBytes = Math.max(bytes, publishedBytes);
    }
  }
}
