package dev.tidemark.runner.flow;

import dev.tidemark.runner.inspect.ReportRequest;
import dev.tidemark.runner.inspect.Sample;
import dev.tidemark.runner.plan.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The rows of one kind that each listener asked for in this batch. Any worker may add to them. */
public final class Samples<T> {
  private final List<Wish<T>> wishes = new ArrayList<>();

  /** Read with no lock: a stale true only costs a row that {@link #add} then throws away. */
  private boolean wanted;

  private static final class Wish<T> {
    final int limit;
    final @Nullable Predicate<@Nullable Object> keys;
    final List<T> rows = new ArrayList<>();
    long matches;

    Wish(int limit, @Nullable Predicate<@Nullable Object> keys) {
      this.limit = limit;
      this.keys = keys;
    }

    boolean open() {
      return keys != null || rows.size() < limit;
    }
  }

  void begin(
      List<ReportRequest> requests, Step step, ToLongFunction<ReportRequest> limitOfRequest) {
    wishes.clear();
    wanted = false;
    for (ReportRequest request : requests) {
      Wish<T> wish =
          request.steps().test(step.name())
              ? new Wish<>((int) limitOfRequest.applyAsLong(request), request.keys())
              : new Wish<>(0, null);
      wishes.add(wish);
      wanted |= wish.open();
    }
  }

  public boolean wanted() {
    return wanted;
  }

  public synchronized void add(@Nullable Object key, T row) {
    boolean more = false;
    for (Wish<T> wish : wishes) {
      if (wish.keys == null || wish.keys.test(key)) {
        wish.matches++;
        if (wish.rows.size() < wish.limit) {
          wish.rows.add(row);
        }
      }
      more |= wish.open();
    }
    wanted = more;
  }

  /** What one listener gets, given how many rows there were for all keys. */
  public Sample<T> sample(int listener, long total) {
    Wish<T> wish = wishes.get(listener);
    return new Sample<>(
        wish.rows, wish.keys == null ? Math.max(total, wish.matches) : wish.matches);
  }
}
