package dev.tidemark.io.aggregate;

import dev.tidemark.io.Durations;
import dev.tidemark.io.InputException;
import java.io.Serializable;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.GlobalWindows;
import org.apache.beam.sdk.transforms.windowing.Sessions;
import org.apache.beam.sdk.transforms.windowing.SlidingWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.transforms.windowing.WindowFn;
import org.apache.beam.sdk.values.PCollection;
import org.joda.time.Duration;
import org.joda.time.Instant;

/** A kind of window, as a command or job file names it. Times before 1970 are placed rightly. */
public final class Windows implements Serializable {
  private static final long serialVersionUID = 1;
  private static final long MAX_OVERLAP = 100_000;

  private final WindowFn<Object, ?> windowFn;

  /** The grid on which windows start, if Beam's own function needs help before 1970; else 0. */
  private final long period;

  private final long offset;

  private Windows(WindowFn<Object, ?> windowFn, long period, long offset) {
    this.windowFn = windowFn;
    this.period = period;
    this.offset = offset;
  }

  /**
   * Reads {@code fixed:10s}, {@code sliding:10m/2m}, {@code session:30m}, {@code day}, {@code
   * week}, {@code month} or {@code global}. The zone places the calendar windows.
   */
  public static Windows parse(String text, ZoneId zone) {
    String[] parts = text.strip().split("[:/]", -1);
    return switch (parts[0].toLowerCase(Locale.ROOT) + "/" + (parts.length - 1)) {
      case "fixed/1" -> fixed(Durations.parse(parts[1]), Duration.ZERO);
      case "sliding/2" -> gapless(Durations.parse(parts[1]), Durations.parse(parts[2]));
      case "session/1" -> sessions(Durations.parse(parts[1]));
      case "day/0" -> calendar(ChronoUnit.DAYS, zone);
      case "week/0" -> calendar(ChronoUnit.WEEKS, zone);
      case "month/0" -> calendar(ChronoUnit.MONTHS, zone);
      case "global/0" -> global();
      default ->
          throw new IllegalArgumentException(
              "unknown window '"
                  + text
                  + "': use fixed:10s, sliding:10m/2m, session:30m, day, week, month or global");
    };
  }

  private static Windows gapless(Duration size, Duration period) {
    if (period.isLongerThan(size)) {
      throw new IllegalArgumentException(
          "a sliding window is SIZE/PERIOD, such as 10m/2m; with a period longer than the size, rows would fall between windows");
    }
    return sliding(size, period, Duration.ZERO);
  }

  public static Windows fixed(Duration size, Duration offset) {
    long shift = Math.floorMod(offset.getMillis(), positive(size, "size"));
    return new Windows(
        FixedWindows.of(size).withOffset(Duration.millis(shift)), size.getMillis(), shift);
  }

  public static Windows sliding(Duration size, Duration period, Duration offset) {
    long step = positive(period, "period");
    long shift = Math.floorMod(offset.getMillis(), step);
    if (positive(size, "size") / step > MAX_OVERLAP) {
      throw new IllegalArgumentException(
          "a row may be in at most 100,000 sliding windows: use a longer period");
    }
    SlidingWindows stock = SlidingWindows.of(size).every(period).withOffset(Duration.millis(shift));
    return size.getMillis() % step == 0
        ? new Windows(stock, step, shift)
        : new Windows(new UnevenSlidingWindows(stock), 0, 0);
  }

  public static Windows sessions(Duration gap) {
    return new Windows(Sessions.withGapDuration(Duration.millis(positive(gap, "gap"))), 0, 0);
  }

  /** Days, weeks from Monday, or months, as the zone's clocks have them. */
  public static Windows calendar(ChronoUnit unit, ZoneId zone) {
    return new Windows(new ZonedWindows(unit, zone), 0, 0);
  }

  public static Windows global() {
    return new Windows(new GlobalWindows(), 0, 0);
  }

  public WindowFn<Object, ?> windowFn() {
    return windowFn;
  }

  /**
   * Puts elements into these windows.
   *
   * <p>Beam's fixed and sliding windows misplace a time before 1970 unless it lies on their grid.
   * Such a time is first moved back to the grid, which leaves it in the same windows. Runners thus
   * see Beam's own window functions, which they know how to run fast.
   *
   * @param triggering adds a trigger and the like; {@link UnaryOperator#identity} adds nothing
   */
  public <T> PTransform<PCollection<T>, PCollection<T>> assign(
      UnaryOperator<Window<T>> triggering) {
    return new Assign<>(this, triggering.apply(Window.into(windowFn)));
  }

  private static long positive(Duration duration, String what) {
    if (duration.getMillis() <= 0) {
      throw new IllegalArgumentException("a window's " + what + " must be longer than zero");
    }
    return duration.getMillis();
  }

  private static final class Assign<T> extends PTransform<PCollection<T>, PCollection<T>> {
    private static final long serialVersionUID = 1;

    private final Windows windows;
    private final Window<T> window;

    Assign(Windows windows, Window<T> window) {
      this.windows = windows;
      this.window = window;
    }

    @Override
    public PCollection<T> expand(PCollection<T> input) {
      PCollection<T> placed =
          windows.period == 0
              ? input
              : input
                  .apply("Align", ParDo.of(new AlignFn<T>(windows.period, windows.offset)))
                  .setCoder(input.getCoder());
      return placed.apply("Assign", window);
    }
  }

  static final class AlignFn<T> extends DoFn<T, T> {
    private static final long serialVersionUID = 1;

    private final long period;
    private final long offset;

    AlignFn(long period, long offset) {
      this.period = period;
      this.offset = offset;
    }

    @ProcessElement
    public void process(@Element T element, @Timestamp Instant time, OutputReceiver<T> out) {
      long millis = time.getMillis();
      if (millis >= 0) {
        out.output(element);
        return;
      }
      if (millis == BoundedWindow.TIMESTAMP_MIN_VALUE.getMillis()) {
        throw new InputException(
            "the rows have no event time to window by: name its column with --time");
      }
      out.outputWithTimestamp(
          element, Instant.ofEpochMilli(millis - Math.floorMod(millis - offset, period)));
    }

    @Override
    @SuppressWarnings("deprecation") // It warns of late data, but the windows stay the same.
    public Duration getAllowedTimestampSkew() {
      return Duration.millis(period);
    }
  }
}
