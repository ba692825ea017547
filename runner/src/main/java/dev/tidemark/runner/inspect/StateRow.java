package dev.tidemark.runner.inspect;

import java.util.List;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What a step holds for one key in one window.
 *
 * @param value a combiner's result so far, a group's rows as a list, or a DoFn's state as a map
 *     from state id to content
 * @param waitsFor the events, any one of which moves the window on
 */
public record StateRow(
    @Nullable Object key, BoundedWindow window, @Nullable Object value, List<Wait> waitsFor) {

  /** An event that a window waits for. */
  public sealed interface Wait {}

  /** The watermark reaching {@code time}, which fires the window. */
  public record ForWatermark(Instant time) implements Wait {}

  /** Processing time passing {@code time}. */
  public record ForProcessingTime(Instant time) implements Wait {}

  /** This many more rows. */
  public record ForRows(long rows) implements Wait {}

  /** The watermark reaching {@code time}, which ends the window's allowed lateness. */
  public record ForExpiry(Instant time) implements Wait {}
}
