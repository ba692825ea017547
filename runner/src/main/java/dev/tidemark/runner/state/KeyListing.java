package dev.tidemark.runner.state;

import dev.tidemark.runner.flow.Listings;
import dev.tidemark.runner.flow.Operator;
import dev.tidemark.runner.flow.Times;
import dev.tidemark.runner.flow.Words;
import dev.tidemark.runner.inspect.Holder;
import dev.tidemark.runner.inspect.PendingTimer;
import dev.tidemark.runner.inspect.ReportRequest;
import dev.tidemark.runner.inspect.Sample;
import dev.tidemark.runner.inspect.StateRow;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows a stateful step's state and timers. It changes nothing. */
record KeyListing(Declarations declared, List<StateGroup> groups) {
  /** The holder of a watermark is looked for among this many keys at the most. */
  private static final int KEYS_SEARCHED = 256;

  /** More entries of a map, set or ordered list than any view has room for. */
  private static final int LEAST_ENTRIES = 256;

  Operator.Description describe(ReportRequest request, long keyCount) {
    long timerCount = groups.stream().mapToLong(group -> group.timersSet).sum();
    if (request.state() == 0 && request.keys() == null) {
      return new Operator.Description(
          new Sample<>(List.of(), keyCount), new Sample<>(List.of(), timerCount));
    }
    Sample<StateRow> state =
        Listings.list(
            request,
            keyCount,
            stride -> all(keys(stride, request)),
            Comparator.comparingLong(key -> key.window.window.end()),
            key -> row(key, Math.max(LEAST_ENTRIES, request.state())));
    if (timerCount == 0) {
      return new Operator.Description(state, Sample.empty());
    }
    Sample<PendingTimer> timers =
        Listings.list(
            request,
            timerCount,
            stride -> all(keys(stride, request).flatMap(key -> key.pendingTimers().stream())),
            Comparator.comparingLong(timer -> timer.time),
            KeyListing::row);
    return new Operator.Description(state, timers);
  }

  private static <T> Sample<T> all(Stream<T> places) {
    List<T> list = places.toList();
    return new Sample<>(list, list.size());
  }

  private Stream<KeyState> keys(int stride, ReportRequest request) {
    Predicate<@Nullable Object> wanted = request.keys();
    return groups.stream()
        .flatMap(group -> group.keys(stride))
        .filter(key -> wanted == null || wanted.test(key.key()));
  }

  private StateRow row(KeyState key, int entries) {
    Map<String, @Nullable Object> content = new LinkedHashMap<>();
    for (int slot = 0; slot < declared.stateIds.size(); slot++) {
      if (key.slots[slot] instanceof UserState state && !state.holdsNothing()) {
        content.put(declared.stateIds.get(slot), Listings.shown(() -> state.describe(entries)));
      }
    }
    Map<Boolean, StateRow.Wait> firstByClock = new TreeMap<>(Comparator.reverseOrder());
    for (KeyTimer timer : key.pendingTimers()) {
      firstByClock.putIfAbsent(
          timer.kind.eventTime(),
          timer.kind.eventTime()
              ? new StateRow.ForWatermark(Times.instant(timer.time + 1))
              : new StateRow.ForProcessingTime(Times.instant(timer.time)));
    }
    List<StateRow.Wait> waits = new ArrayList<>(firstByClock.values());
    waits.add(new StateRow.ForExpiry(Times.instant(key.window.expiry)));
    return new StateRow(key.key(), key.window.window.window(), content, waits);
  }

  private static PendingTimer row(KeyTimer timer) {
    return new PendingTimer(
        timer.owner.key(),
        timer.owner.window.window.window(),
        name(timer),
        timer.kind.domain(),
        Times.instant(timer.time),
        Times.instant(timer.outputTime));
  }

  static String name(KeyTimer timer) {
    return timer.kind.name() + (timer.tag.isEmpty() ? "" : " " + timer.tag);
  }

  Operator.Cause holder(long hold) {
    List<KeyState> keys =
        groups.stream()
            .filter(group -> group.hold() == hold)
            .limit(1)
            .flatMap(group -> group.keys(1).limit(KEYS_SEARCHED))
            .toList();
    for (KeyState key : keys) {
      for (KeyTimer timer : key.pendingTimers()) {
        if (timer.hold() == hold) {
          return new Operator.Cause(
              Holder.Kind.TIMER, name(timer) + " of key " + Words.brief(key.key()));
        }
      }
      if (key.sorted != null && key.sorted.first() == hold) {
        return new Operator.Cause(Holder.Kind.WAITING_ROWS, "rows that wait to be sorted");
      }
      if (declared.onExpiry && key.window.window.end() - 1 == hold) {
        return new Operator.Cause(
            Holder.Kind.WINDOW, "the expiry of " + key.window.window.window());
      }
    }
    return new Operator.Cause(Holder.Kind.TIMER, "a timer");
  }
}
