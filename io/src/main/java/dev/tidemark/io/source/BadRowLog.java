package dev.tidemark.io.source;

import dev.tidemark.io.IoMetrics;
import dev.tidemark.io.parse.BadRow;
import org.apache.beam.sdk.metrics.Counter;
import org.apache.beam.sdk.metrics.Metrics;

/** Counts the bad rows of a live source, and warns of them without flooding the log. */
public final class BadRowLog {
  private final Counter rejected = Metrics.counter(IoMetrics.NAMESPACE, IoMetrics.REJECTED);
  private final Warnings warnings = new Warnings();

  public void report(BadRow row) {
    count();
    warnings.warn(() -> "skipped a bad row: " + row.message());
  }

  /** Counts a bad row that is kept elsewhere. */
  public void count() {
    rejected.inc();
  }
}
