package dev.tidemark.runner.window;

import static java.util.Objects.requireNonNull;

import dev.tidemark.runner.exchange.Exchange;
import dev.tidemark.runner.flow.Envelope;
import dev.tidemark.runner.flow.Keys;
import dev.tidemark.runner.flow.Lane;
import dev.tidemark.runner.flow.Receiver;
import org.apache.beam.sdk.values.KV;
import org.jspecify.annotations.Nullable;

/** Sends a lane's rows to their keys' owners as they are, but for those that are too late. */
final class RowInlet implements Receiver {
  private final Grouping grouping;
  private final Lane lane;
  private final Exchange.Writer writer;

  RowInlet(Grouping grouping, Lane lane, Exchange.Writer writer) {
    this.grouping = grouping;
    this.lane = lane;
    this.writer = writer;
  }

  @Override
  public void accept(@Nullable Object row, long timestamp, Envelope envelope) {
    try {
      Object key = null;
      Object value = row;
      if (grouping.keyed) {
        KV<?, ?> pair = (KV<?, ?>) requireNonNull(row, "A row to group is null");
        key = pair.getKey();
        value = pair.getValue();
      }
      lane.countIn(grouping.step.id(), 1);
      grouping.probe.arrive(key, timestamp);
      Object id = grouping.keys.id(key);
      int hash = Keys.hash(id);
      if (grouping.late(envelope)) {
        for (Envelope open : grouping.dropLate(key, value, timestamp, envelope)) {
          writer.add(id, hash, value, timestamp, open);
        }
      } else {
        writer.add(id, hash, value, timestamp, envelope);
      }
    } catch (RuntimeException e) {
      throw lane.fail(grouping.step, e);
    }
  }
}
