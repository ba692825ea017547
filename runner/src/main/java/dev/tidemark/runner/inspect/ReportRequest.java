package dev.tidemark.runner.inspect;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * How many rows of each kind a listener wants from each step in one batch. Totals are always there
 * and cost next to nothing; a listed row costs an allocation or more.
 *
 * @param written the limit on panes, on written rows and on session merges
 * @param dropped the limit on dropped rows
 * @param state the limit on state rows and on timers, earliest first; large state is listed from a
 *     sample of its keys. Of a map, set or ordered list a row has this many entries, or 256 if that
 *     is more
 * @param arrivals the limit on event times of arriving rows
 * @param stats whether to fill {@link BatchReport#steps()}
 * @param steps the steps, by name, whose rows are listed
 * @param keys the keys whose rows are listed and counted in each {@link Sample}, or null for all.
 *     Worker threads call it.
 */
public record ReportRequest(
    int written,
    int dropped,
    int state,
    int arrivals,
    boolean stats,
    Predicate<String> steps,
    @Nullable Predicate<@Nullable Object> keys) {
  private static final int ALL = Integer.MAX_VALUE;

  /** This very object asks for no report at all: {@code onBatch} is not called for the batch. */
  public static final ReportRequest NONE =
      new ReportRequest(0, 0, 0, 0, false, step -> false, null);

  /** Watermarks, holders and totals alone. */
  public static final ReportRequest TOTALS =
      new ReportRequest(0, 0, 0, 0, false, step -> true, null);

  /** Every dropped row, and totals of the rest. */
  public static final ReportRequest DROPS =
      new ReportRequest(0, ALL, 0, 0, false, step -> true, null);

  /** Every row of every kind. */
  public static final ReportRequest EVERYTHING =
      new ReportRequest(ALL, ALL, ALL, ALL, true, step -> true, null);
}
