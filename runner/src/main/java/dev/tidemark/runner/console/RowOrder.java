package dev.tidemark.runner.console;

import dev.tidemark.runner.inspect.DroppedRow;
import dev.tidemark.runner.inspect.Merge;
import dev.tidemark.runner.inspect.Pane;
import dev.tidemark.runner.inspect.PendingTimer;
import dev.tidemark.runner.inspect.Sample;
import dev.tidemark.runner.inspect.StateRow;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.IntervalWindow;
import org.jspecify.annotations.Nullable;

/** Sorts listed rows by window, then key, so that the order does not depend on the workers. */
public final class RowOrder {
  /** A row with what it is sorted by, worked out once. */
  private record Placed<T>(long end, long start, double number, String key, T row) {
    static <T> Placed<T> of(BoundedWindow window, @Nullable Object key, T row) {
      return new Placed<>(
          window.maxTimestamp().getMillis(),
          window instanceof IntervalWindow interval ? interval.start().getMillis() : 0,
          key instanceof Number number ? number.doubleValue() : 0,
          Objects.requireNonNullElse(Values.key(key), ""),
          row);
    }
  }

  private RowOrder() {}

  /** Panes in order; those of one key and window stay in the order in which they were written. */
  static List<Pane> panes(Sample<Pane> panes) {
    return sorted(panes, pane -> Placed.of(pane.window(), pane.key(), pane));
  }

  /** State rows in order. */
  public static List<StateRow> state(Sample<StateRow> state) {
    return sorted(state, row -> Placed.of(row.window(), row.key(), row));
  }

  static List<DroppedRow> dropped(Sample<DroppedRow> dropped) {
    return sorted(dropped, row -> Placed.of(row.window(), row.key(), row));
  }

  /** Timers, the earliest first. */
  public static List<PendingTimer> timers(Sample<PendingTimer> timers) {
    return sorted(timers, timer -> Placed.of(timer.window(), timer.key(), timer)).stream()
        .sorted(Comparator.comparing(PendingTimer::domain).thenComparing(PendingTimer::time))
        .toList();
  }

  static List<Merge> merges(Sample<Merge> merges) {
    return sorted(merges, merge -> Placed.of(merge.into(), merge.key(), merge));
  }

  private static <T> List<T> sorted(Sample<T> sample, Function<T, Placed<T>> place) {
    return sample.rows().stream()
        .map(place)
        .sorted(
            Comparator.<Placed<T>>comparingLong(Placed::end)
                .thenComparingLong(Placed::start)
                .thenComparingDouble(Placed::number)
                .thenComparing(Placed::key))
        .map(Placed::row)
        .toList();
  }
}
