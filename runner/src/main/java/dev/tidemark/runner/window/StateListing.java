package dev.tidemark.runner.window;

import dev.tidemark.runner.flow.Envelope;
import dev.tidemark.runner.flow.Keys;
import dev.tidemark.runner.flow.Listings;
import dev.tidemark.runner.flow.Times;
import dev.tidemark.runner.inspect.ReportRequest;
import dev.tidemark.runner.inspect.Sample;
import dev.tidemark.runner.inspect.StateRow;
import dev.tidemark.runner.trigger.TriggerProgram;
import dev.tidemark.runner.trigger.TriggerState;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Shows a grouping step's state as logical windows, however it is spread over lanes and slices. It
 * merges copies and changes nothing.
 */
final class StateListing {
  private final Grouping grouping;
  private final Fold fold;
  private final List<KeyGroup> groups;
  private final List<Partials> partials;

  /** A key in a window. */
  private record Place(KeyWindows key, Envelope window) {}

  StateListing(Grouping grouping, Fold fold, List<KeyGroup> groups, List<Partials> partials) {
    this.grouping = grouping;
    this.fold = fold;
    this.groups = groups;
    this.partials = partials;
  }

  Sample<StateRow> list(ReportRequest request, long stored) {
    return Listings.list(
        request,
        stored,
        stride -> places(keys(stride, request.keys()), request.state()),
        Comparator.comparingLong(place -> place.window().end()),
        this::row);
  }

  private Collection<KeyWindows> keys(int stride, @Nullable Predicate<@Nullable Object> wanted) {
    Map<Object, KeyWindows> keys = new LinkedHashMap<>();
    Stream.concat(
            groups.stream().flatMap(group -> group.cells(stride)),
            partials.stream().flatMap(lane -> lane.cells(stride)))
        .filter(cell -> wanted == null || wanted.test(cell.key()))
        .forEach(
            cell ->
                keys.computeIfAbsent(cell.id, id -> new KeyWindows(id, grouping.input)).add(cell));
    return keys.values();
  }

  /** Some places, among which are the {@code most} that end first, and the number of all. */
  private static Sample<Place> places(Collection<KeyWindows> keys, int most) {
    long[] firstEnds = keys.stream().mapToLong(KeyWindows::firstEnd).sorted().toArray();
    long horizon = most < firstEnds.length ? firstEnds[most] : Times.NEVER;
    List<Place> places = new ArrayList<>();
    long total = 0;
    for (KeyWindows key : keys) {
      key.windows(most, horizon).forEach(window -> places.add(new Place(key, window)));
      total += key.count();
    }
    return new Sample<>(places, total);
  }

  private StateRow row(Place place) {
    List<Cell> cells = place.key().cells(place.window());
    long end = place.window().end();
    TriggerProgram trigger = grouping.trigger;
    TriggerState state = trigger.fresh();
    Cell sum = new Cell(place.key().id, 0, Envelope.GLOBAL, fold.create());
    for (Cell cell : cells) {
      if (cells.size() == 1) {
        sum = cell;
      } else {
        sum.addAll(cell, fold, grouping);
      }
      if (cell.progress != null && cell.progress.trigger != null) {
        state = cell.progress.trigger;
      }
    }
    if (sum.hasNewRows()) {
      state = state.copy();
      trigger.add(state, sum.newRows, sum.newSince);
    }
    boolean ended = end <= grouping.input;
    List<StateRow.Wait> waits =
        new ArrayList<>(trigger.waits(state, end, ended, grouping.job.now()));
    if (ended || !trigger.firesAtEnd()) {
      waits.add(new StateRow.ForExpiry(Times.instant(grouping.expiry(end))));
    }
    Object accumulator = sum.accumulator;
    return new StateRow(
        Keys.key(place.key().id),
        place.window().window(),
        Listings.shown(() -> fold.peek(accumulator)),
        waits);
  }
}
