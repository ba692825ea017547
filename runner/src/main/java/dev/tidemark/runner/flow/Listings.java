package dev.tidemark.runner.flow;

import dev.tidemark.runner.inspect.ReportRequest;
import dev.tidemark.runner.inspect.Sample;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Lists state for a view at a cost that follows the rows asked for, not the size of the state. */
public final class Listings {
  /** Up to this many stored entries, all are looked at and the total is exact. */
  private static final int SMALL_STATE = 10_000;

  private Listings() {}

  /** User code may refuse a result that is only partial, and a view must not fail the job. */
  public static @Nullable Object shown(Callable<@Nullable Object> value) {
    try {
      return value.call();
    } catch (Exception e) {
      return "<cannot be shown: " + e + ">";
    }
  }

  /**
   * Returns the first rows in {@code order}. Of large state it looks only at a sample of the keys,
   * unless the request names keys.
   *
   * @param stored how many entries there are
   * @param places for the wanted keys among one key in so many: at least the first places, and
   *     their total
   */
  public static <P, R> Sample<R> list(
      ReportRequest request,
      long stored,
      IntFunction<Sample<P>> places,
      Comparator<P> order,
      Function<P, R> row) {
    long enough = 2L * request.state();
    boolean all = request.keys() != null || stored <= Math.max(SMALL_STATE, enough);
    int stride = all ? 1 : Integer.highestOneBit((int) Math.min(stored / enough, 1 << 24));
    Sample<P> found = places.apply(stride);
    while (stride > 1 && found.total() < request.state()) {
      stride = Math.max(1, stride / 8);
      found = places.apply(stride);
    }
    List<R> rows = found.rows().stream().sorted(order).limit(request.state()).map(row).toList();
    return new Sample<>(rows, stride == 1 ? found.total() : stored);
  }
}
