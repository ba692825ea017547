package dev.tidemark.bench.workload;

import org.HdrHistogram.ConcurrentHistogram;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** The time from a window's scheduled close to each of its results, in a paced stream. */
final class Delays {
  private static final long LONGEST_MICROS = 3_600_000_000L;

  /** Set before the job's threads start. */
  private static @Nullable Delays active;

  private final Histogram micros = new ConcurrentHistogram(LONGEST_MICROS, 3);
  private final long from;
  private final long to;

  private Delays(long from, long to) {
    this.from = from;
    this.to = to;
  }

  /** Measures the second half of a stream; the first warms the engine up. */
  static Delays start(Events events) {
    active = new Delays(events.due(events.count() / 2), events.due(events.count() - 1));
    return active;
  }

  static void record(long windowEnd) {
    Delays delays = active;
    if (delays != null && windowEnd >= delays.from && windowEnd < delays.to) {
      delays.micros.recordValue(Schedule.microsSince(windowEnd));
    }
  }

  double percentileMillis(double percentile) {
    return micros.getValueAtPercentile(percentile) / 1000.0;
  }
}
