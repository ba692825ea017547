package dev.tidemark.runner.console;

import java.math.BigDecimal;
import java.util.concurrent.TimeUnit;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.apache.beam.sdk.transforms.windowing.IntervalWindow;
import org.joda.time.Instant;

/** Times and windows as the console words them. */
public final class Times {
  private static final long FIRST_YEAR = TimeUnit.DAYS.toMillis(365);

  private Times() {}

  /** Seconds in the first year after the epoch, where examples and tests live; else ISO-8601. */
  public static String text(Instant time) {
    if (isStart(time)) {
      return "start of time";
    }
    if (isEnd(time)) {
      return "end of time";
    }
    return inFirstYear(time) ? seconds(time) + " seconds" : iso(time);
  }

  /** A time that is waited for beside the clock that must reach it: "40 seconds, now 21". */
  static String awaited(Instant time, Instant now) {
    return text(time)
        + ", now "
        + (inFirstYear(time) && inFirstYear(now) ? seconds(now) : text(now));
  }

  static String text(BoundedWindow window) {
    if (window instanceof IntervalWindow interval) {
      return "{" + text(interval.start()) + ", " + text(interval.end()) + "}";
    }
    return window instanceof GlobalWindow ? "global" : Values.text(window);
  }

  static String iso(Instant time) {
    return java.time.Instant.ofEpochMilli(time.getMillis()).toString();
  }

  static boolean isStart(Instant time) {
    return !time.isAfter(BoundedWindow.TIMESTAMP_MIN_VALUE);
  }

  /** Whether only the end of input brings the watermark to this time. */
  static boolean isEnd(Instant time) {
    return !time.isBefore(GlobalWindow.INSTANCE.maxTimestamp());
  }

  private static boolean inFirstYear(Instant time) {
    return time.getMillis() >= 0 && time.getMillis() < FIRST_YEAR;
  }

  private static String seconds(Instant time) {
    return BigDecimal.valueOf(time.getMillis(), 3).stripTrailingZeros().toPlainString();
  }
}
