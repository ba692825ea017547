package dev.tidemark.io.aggregate;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.transforms.windowing.IntervalWindow;
import org.apache.beam.sdk.transforms.windowing.PartitioningWindowFn;
import org.apache.beam.sdk.transforms.windowing.WindowFn;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/** Calendar days, weeks or months in a time zone. A day lasts from midnight to midnight. */
final class ZonedWindows extends PartitioningWindowFn<Object, IntervalWindow> {
  private static final long serialVersionUID = 1;
  private static final int REMEMBERED = 1 << 12;

  /** Times share a place in the cache in stretches of 2^24 ms, which is under five hours. */
  private static final int STRETCH_BITS = 24;

  private final ChronoUnit unit;
  private final ZoneId zone;

  /** Threads may share it unlocked: the windows are immutable, and each is checked before use. */
  private transient @Nullable IntervalWindow @Nullable [] recent;

  ZonedWindows(ChronoUnit unit, ZoneId zone) {
    if (unit != ChronoUnit.DAYS && unit != ChronoUnit.WEEKS && unit != ChronoUnit.MONTHS) {
      throw new IllegalArgumentException("calendar windows are days, weeks or months, not " + unit);
    }
    this.unit = unit;
    this.zone = zone;
  }

  @Override
  public IntervalWindow assignWindow(Instant time) {
    @Nullable IntervalWindow[] cache = recent;
    if (cache == null) {
      cache = new IntervalWindow[REMEMBERED];
      recent = cache;
    }
    int slot = (int) (time.getMillis() >> STRETCH_BITS) & (REMEMBERED - 1);
    IntervalWindow window = cache[slot];
    if (window == null || time.isBefore(window.start()) || !time.isBefore(window.end())) {
      window = compute(time);
      cache[slot] = window;
    }
    return window;
  }

  private IntervalWindow compute(Instant time) {
    LocalDate day = LocalDate.ofInstant(java.time.Instant.ofEpochMilli(time.getMillis()), zone);
    LocalDate first =
        switch (unit) {
          case WEEKS -> day.with(DayOfWeek.MONDAY);
          case MONTHS -> day.withDayOfMonth(1);
          default -> day;
        };
    // A clock that is set back across midnight shows the old date again, in the new day.
    if (!time.isBefore(startOf(first.plus(1, unit)))) {
      first = first.plus(1, unit);
    }
    return new IntervalWindow(startOf(first), startOf(first.plus(1, unit)));
  }

  private Instant startOf(LocalDate day) {
    return Instant.ofEpochMilli(day.atStartOfDay(zone).toInstant().toEpochMilli());
  }

  @Override
  @SuppressWarnings("deprecation") // Abstract in WindowFn.
  public boolean isCompatible(WindowFn<?, ?> other) {
    return equals(other);
  }

  @Override
  public Coder<IntervalWindow> windowCoder() {
    return IntervalWindow.getCoder();
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    builder
        .add(DisplayData.item("unit", unit.toString()))
        .add(DisplayData.item("zone", zone.getId()));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ZonedWindows that && unit == that.unit && zone.equals(that.zone);
  }

  @Override
  public int hashCode() {
    return Objects.hash(unit.name(), zone);
  }
}
