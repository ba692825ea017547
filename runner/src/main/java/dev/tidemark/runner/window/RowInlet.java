package dev.tidemark.runner.window;

import static java.util.Objects.requireNonNull;

import dev.tidemark.runner.flow.Envelope;
import dev.tidemark.runner.flow.Keys;
import dev.tidemark.runner.flow.Lane;
import dev.tidemark.runner.flow.Probe;
import dev.tidemark.runner.flow.Receiver;
import dev.tidemark.runner.flow.Tally;
import java.util.List;
import org.apache.beam.sdk.values.KV;
import org.jspecify.annotations.Nullable;

/**
 * Where a lane's rows enter a grouping step: it drops those that are too late and keys the rest.
 */
final class RowInlet implements Receiver {
  private final Grouping grouping;
  private final Lane lane;
  private final Tally tally;
  private final Target target;
  private final boolean keyed;
  private final Keys keys;
  private final Probe probe;

  /** Takes keyed rows: the exchange, or the lane's partial results. */
  @FunctionalInterface
  interface Target {
    void add(Object id, int hash, @Nullable Object value, long timestamp, Envelope envelope);
  }

  RowInlet(Grouping grouping, Lane lane, Target target) {
    this.grouping = grouping;
    this.lane = lane;
    this.tally = lane.tally(grouping.step.id());
    this.target = target;
    this.keyed = grouping.keyed;
    this.keys = grouping.keys;
    this.probe = grouping.probe;
  }

  @Override
  public void accept(@Nullable Object row, long timestamp, Envelope envelope) {
    try {
      Object key = null;
      Object value = row;
      if (keyed) {
        KV<?, ?> pair = (KV<?, ?>) requireNonNull(row, "A row to group is null");
        key = pair.getKey();
        value = pair.getValue();
      }
      tally.in++;
      probe.arrive(key, timestamp);
      Object id = keys.id(key);
      int hash = Keys.hash(id);
      if (grouping.late(envelope)) {
        addLate(id, hash, value, timestamp, envelope);
      } else {
        target.add(id, hash, value, timestamp, envelope);
      }
    } catch (RuntimeException e) {
      throw lane.fail(grouping.step, e);
    }
  }

  private void addLate(
      Object id, int hash, @Nullable Object value, long timestamp, Envelope envelope) {
    List<Envelope> open = grouping.dropLate(Keys.key(id), value, timestamp, envelope);
    // A slice is still combined as one: its owner passes over the windows that have expired.
    boolean whole = envelope.isSlice() && target instanceof Partials && !open.isEmpty();
    for (Envelope window : whole ? List.of(envelope) : open) {
      target.add(id, hash, value, timestamp, window);
    }
  }
}
