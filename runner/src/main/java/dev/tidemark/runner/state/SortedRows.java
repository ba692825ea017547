package dev.tidemark.runner.state;

import dev.tidemark.runner.flow.Envelope;
import dev.tidemark.runner.flow.Times;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** The rows of one key and window that wait until no earlier one can come. */
final class SortedRows extends Event {
  final KeyState owner;
  private final long allowedLateness;
  private final PriorityQueue<Waiting> rows =
      new PriorityQueue<>(
          Comparator.comparingLong(Waiting::timestamp).thenComparingLong(Waiting::arrival));
  private long arrivals;

  record Waiting(@Nullable Object value, long timestamp, Envelope envelope, long arrival) {}

  SortedRows(KeyState owner, long allowedLateness) {
    this.owner = owner;
    this.allowedLateness = allowedLateness;
  }

  void add(@Nullable Object value, long timestamp, Envelope envelope) {
    rows.add(new Waiting(value, timestamp, envelope, arrivals++));
  }

  Waiting take() {
    return rows.remove();
  }

  List<Waiting> inOrder() {
    return rows.stream().sorted(rows.comparator()).toList();
  }

  /** The time of the earliest row, or NEVER. */
  long first() {
    return rows.isEmpty() ? Times.NEVER : rows.element().timestamp();
  }

  @Override
  public long due() {
    if (rows.isEmpty()) {
      return Times.NEVER;
    }
    return order(Math.min(Times.expiry(first() + 1, allowedLateness), owner.window.expiry), ROWS);
  }

  @Override
  void happen(StateGroup group) {
    group.release(this);
  }
}
