package dev.tidemark.dstream;

import dev.tidemark.dstream.internal.coder.Copies;
import dev.tidemark.dstream.internal.flow.KeyedState;
import dev.tidemark.dstream.internal.flow.Step;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.state.MapState;

/**
 * One batch of {@code mapWithState}. A key's entry holds the time of its last value, and its state.
 * The output is the function's rows, and a {@link Snapshot} of each key if those are wanted.
 */
record MapWithState<K, V, S, M>(Mapper<K, V, S, M> mapper, long timeout, boolean snapshots)
    implements KeyedState.Update<K, V, Tuple2<Long, S>, Object> {
  static final long NEVER = -1;

  /** The time of an initial state, until the first batch replaces it. */
  static final long UNTIMED = Long.MIN_VALUE;

  interface Mapper<K, V, S, M> extends Serializable {
    void map(Time time, K key, Optional<V> value, State<S> state, Step.Sink<M> out)
        throws Exception;
  }

  record Snapshot<K, S>(K key, S state) {}

  MapWithState<K, V, S, M> withSnapshots() {
    return new MapWithState<>(mapper, timeout, true);
  }

  /** Returns a time that no key's last value precedes, so most batches need not look for one. */
  @Override
  public long apply(
      long batch,
      Map<K, List<V>> groups,
      MapState<K, Tuple2<Long, S>> entries,
      long oldest,
      Step.Sink<Object> out)
      throws Exception {
    Time time = new Time(batch);
    // A row may be the state itself, which the next call may change.
    Step.Sink<M> rows = row -> out.accept(Copies.of(row));
    for (Map.Entry<K, List<V>> group : groups.entrySet()) {
      map(time, group.getKey(), group.getValue(), entries, rows);
    }
    if (timeout != NEVER && oldest < batch - timeout) {
      oldest = expire(time, entries, rows);
    }
    if (snapshots) {
      for (Map.Entry<K, Tuple2<Long, S>> entry : entries.entries().read()) {
        out.accept(new Snapshot<>(entry.getKey(), Copies.of(entry.getValue()._2)));
      }
    }
    return oldest;
  }

  private void map(
      Time time, K key, List<V> values, MapState<K, Tuple2<Long, S>> entries, Step.Sink<M> rows)
      throws Exception {
    Tuple2<Long, S> entry = entries.get(key).read();
    S current = entry == null ? null : entry._2;
    for (V value : values) {
      State<S> state = new State<>(current, false);
      mapper.map(time, key, Optional.ofNullable(value), state, rows);
      current = state.exists() ? state.get() : null;
    }
    if (current == null) {
      entries.remove(key);
    } else {
      // The state may be one of the values, which other streams hold too.
      entries.put(key, new Tuple2<>(time.milliseconds(), Copies.of(current)));
    }
  }

  private long expire(Time time, MapState<K, Tuple2<Long, S>> entries, Step.Sink<M> rows)
      throws Exception {
    long now = time.milliseconds();
    long oldest = now;
    List<Map.Entry<K, Tuple2<Long, S>>> all = new ArrayList<>();
    entries.entries().read().forEach(all::add);
    for (Map.Entry<K, Tuple2<Long, S>> entry : all) {
      K key = entry.getKey();
      long seen = entry.getValue()._1;
      S state = entry.getValue()._2;
      if (seen == UNTIMED) {
        entries.put(key, new Tuple2<>(now, state));
      } else if (seen < now - timeout) {
        mapper.map(time, key, Optional.empty(), new State<>(state, true), rows);
        entries.remove(key);
      } else {
        oldest = Math.min(oldest, seen);
      }
    }
    return oldest;
  }
}
