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
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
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
  private record Place(Object id, BoundedWindow window, long end) {}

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
        stride -> List.copyOf(places(stride, request.keys()).entrySet()),
        Comparator.comparingLong(place -> place.getKey().end()),
        place -> row(place.getKey(), place.getValue()));
  }

  private Map<Place, List<Cell>> places(int stride, @Nullable Predicate<@Nullable Object> keys) {
    Map<Place, List<Cell>> places = new LinkedHashMap<>();
    Predicate<Cell> wanted = cell -> keys == null || keys.test(cell.key());
    for (KeyGroup group : groups) {
      group.cells(stride).filter(wanted).forEach(cell -> place(cell, places));
    }
    for (Partials lane : partials) {
      lane.cells(stride).filter(wanted).forEach(cell -> place(cell, places));
    }
    return places;
  }

  private void place(Cell cell, Map<Place, List<Cell>> places) {
    Envelope envelope = cell.window();
    for (Envelope window : envelope.parts()) {
      // The windows of a slice that have ended took its rows then.
      if (envelope.single() || window.end() > grouping.input) {
        Place place = new Place(cell.id, window.window(), window.end());
        places.computeIfAbsent(place, absent -> new ArrayList<>(2)).add(cell);
      }
    }
  }

  private StateRow row(Place place, List<Cell> cells) {
    TriggerProgram trigger = grouping.trigger;
    TriggerState state = trigger.fresh();
    Cell sum = new Cell(place.id(), 0, Envelope.GLOBAL, fold.create());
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
    boolean ended = place.end() <= grouping.input;
    List<StateRow.Wait> waits =
        new ArrayList<>(trigger.waits(state, place.end(), ended, grouping.job.now()));
    if (ended || !trigger.firesAtEnd()) {
      waits.add(new StateRow.ForExpiry(Times.instant(grouping.expiry(place.end()))));
    }
    Object accumulator = sum.accumulator;
    return new StateRow(
        Keys.key(place.id()), place.window(), Listings.shown(() -> fold.peek(accumulator)), waits);
  }
}
