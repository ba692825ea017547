package dev.tidemark.dstream;

import java.util.Collection;
import java.util.List;

/**
 * The function and settings of a {@code mapWithState}.
 *
 * @param <K> the keys
 * @param <V> the values
 * @param <S> the states
 * @param <M> the rows that the function returns
 */
public final class StateSpec<K, V, S, M> {
  private final MapWithState.Mapper<K, V, S, M> mapper;
  private List<Tuple2<K, S>> initial = List.of();
  private long timeout = MapWithState.NEVER;

  private StateSpec(MapWithState.Mapper<K, V, S, M> mapper) {
    this.mapper = mapper;
  }

  /** A function that returns one row for each value. */
  public static <K, V, S, M> StateSpec<K, V, S, M> function(
      Function3<K, Optional<V>, State<S>, M> function) {
    return new StateSpec<>(
        (time, key, value, state, out) -> out.accept(function.call(key, value, state)));
  }

  /** A function that also gets the batch time, and may return no row. */
  public static <K, V, S, M> StateSpec<K, V, S, M> function(
      Function4<Time, K, Optional<V>, State<S>, Optional<M>> function) {
    return new StateSpec<>(
        (time, key, value, state, out) -> {
          Optional<M> row = function.call(time, key, value, state);
          if (row.isPresent()) {
            out.accept(row.get());
          }
        });
  }

  /** States to start from, unless the job resumes from a checkpoint. */
  public StateSpec<K, V, S, M> initialState(Collection<Tuple2<K, S>> states) {
    initial = List.copyOf(states);
    return this;
  }

  /** Removes a key that has had no value for longer than this, after one last call without one. */
  public StateSpec<K, V, S, M> timeout(Duration idle) {
    if (idle.milliseconds() < 0) {
      throw new IllegalArgumentException("The timeout (" + idle + ") must not be negative");
    }
    timeout = idle.milliseconds();
    return this;
  }

  /** Ignored: the runner spreads keys over its workers. */
  public StateSpec<K, V, S, M> numPartitions(int partitions) {
    return this;
  }

  List<Tuple2<K, S>> initial() {
    return initial;
  }

  MapWithState<K, V, S, M> toUpdate() {
    return new MapWithState<>(mapper, timeout, false);
  }
}
