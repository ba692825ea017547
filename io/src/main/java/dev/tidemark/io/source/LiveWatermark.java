package dev.tidemark.io.source;

import dev.tidemark.io.IoMetrics;
import org.apache.beam.sdk.metrics.Counter;
import org.apache.beam.sdk.metrics.Metrics;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.joda.time.Duration;
import org.joda.time.Instant;

/**
 * The watermark of one partition of a live source: the greatest event time so far, less a delay.
 *
 * <p>A row dated ahead of the clock does not move it, or one fast clock would make every other row
 * late. A row that is only a little ahead counts once the clock has passed it, so that a sender
 * whose clock is a few seconds off does not stall the job. An instance is for one thread.
 */
public final class LiveWatermark {
  private static final long UNREMARKABLE_MILLIS = 1000;
  private static final long SKEW_MILLIS = 60_000;

  private final long delay;
  private final Counter aheadOfClock =
      Metrics.counter(IoMetrics.NAMESPACE, IoMetrics.AHEAD_OF_CLOCK);
  private final Warnings warnings = new Warnings();
  private long watermark;
  private long deferred = Long.MAX_VALUE;

  public LiveWatermark(Duration delay) {
    this(delay, BoundedWindow.TIMESTAMP_MIN_VALUE);
  }

  /** Goes on from an earlier {@link #current} watermark. */
  public LiveWatermark(Duration delay, Instant resumeFrom) {
    this.delay = delay.getMillis();
    this.watermark = resumeFrom.getMillis();
  }

  /** Takes in a row's time. False if it is ahead of {@code now}, which is counted and logged. */
  public boolean observe(Instant eventTime, Instant now) {
    if (deferred <= now.getMillis()) {
      watermark = Math.max(watermark, deferred - delay);
      deferred = Long.MAX_VALUE;
    }
    long ahead = eventTime.getMillis() - now.getMillis();
    if (ahead <= 0) {
      watermark = Math.max(watermark, eventTime.getMillis() - delay);
      return true;
    }
    if (ahead <= SKEW_MILLIS) {
      deferred = Math.min(deferred, eventTime.getMillis());
    }
    if (ahead > UNREMARKABLE_MILLIS) {
      aheadOfClock.inc();
      warnings.warn(
          () ->
              "a row is dated "
                  + eventTime
                  + ", ahead of the clock ("
                  + now
                  + "); it is kept, but does not move the watermark");
    }
    return false;
  }

  public Instant current() {
    return Instant.ofEpochMilli(watermark);
  }
}
