package dev.tidemark.runner.flow;

import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.joda.time.Instant;

/**
 * Times are milliseconds in a {@code long}. A window's end is exclusive, so a window is complete
 * once the watermark is at or past its end.
 */
public final class Times {
  /** The watermark before any input. */
  public static final long START = BoundedWindow.TIMESTAMP_MIN_VALUE.getMillis();

  /** The watermark after all input. */
  public static final long END = BoundedWindow.TIMESTAMP_MAX_VALUE.getMillis();

  /** Later than any clock: the time of an alarm or a hold that is not set. */
  public static final long NEVER = Long.MAX_VALUE;

  private static final long GLOBAL_END = endOf(GlobalWindow.INSTANCE);

  private Times() {}

  public static long endOf(BoundedWindow window) {
    return window.maxTimestamp().getMillis() + 1;
  }

  /** The watermark at which a window's state is cleared and its rows are too late. */
  public static long expiry(long end, long allowedLateness) {
    return allowedLateness > GLOBAL_END - end ? GLOBAL_END : end + allowedLateness;
  }

  /** The greatest end of a window whose {@link #expiry} is at or before {@code watermark}. */
  public static long lastExpiredEnd(long watermark, long allowedLateness) {
    if (watermark >= GLOBAL_END) {
      return NEVER;
    }
    return allowedLateness > watermark - START ? Long.MIN_VALUE : watermark - allowedLateness;
  }

  public static Instant instant(long time) {
    return Instant.ofEpochMilli(Math.min(time, END));
  }
}
