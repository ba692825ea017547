package dev.tidemark.dstream;

import dev.tidemark.dstream.MapWithState.Snapshot;
import dev.tidemark.dstream.internal.flow.Flow;
import dev.tidemark.dstream.internal.flow.KeyedState;
import java.util.List;
import org.apache.beam.sdk.values.KV;

/** The rows that a {@code mapWithState} function returns. */
public final class JavaMapWithStateDStream<K, V, S, M> extends JavaDStream<M> {
  /** Snapshots cost a pass over all state in every batch, so they are made only if asked for. */
  private static final class Plan<K, V, S, M> {
    private MapWithState<K, V, S, M> update;
    private boolean built;

    Plan(MapWithState<K, V, S, M> update) {
      this.update = update;
    }

    MapWithState<K, V, S, M> build() {
      built = true;
      return update;
    }
  }

  private final Flow<Object> output;
  private final Plan<K, V, S, M> plan;

  @SuppressWarnings("unchecked") // What is no snapshot is a mapped row.
  private JavaMapWithStateDStream(
      JavaStreamingContext context, Flow<Object> output, Plan<K, V, S, M> plan) {
    super(context, (Flow<M>) output.then("", Steps.filter(row -> !(row instanceof Snapshot))));
    this.output = output;
    this.plan = plan;
  }

  static <K, V, S, M> JavaMapWithStateDStream<K, V, S, M> of(
      JavaPairDStream<K, V> pairs, StateSpec<K, V, S, M> spec) {
    Plan<K, V, S, M> plan = new Plan<>(spec.toUpdate());
    List<KV<K, Tuple2<Long, S>>> initial =
        spec.initial().stream()
            .map(pair -> KV.of(pair._1, new Tuple2<>(MapWithState.UNTIMED, pair._2)))
            .toList();
    Flow<Object> output =
        KeyedState.update(
            pairs.flow, pairs.name("mapWithState"), Steps.toKv(), initial, plan::build);
    return new JavaMapWithStateDStream<>(pairs.context, output, plan);
  }

  /** Every key and its state, after each batch. */
  @SuppressWarnings("unchecked") // The snapshots are of this stream's keys and states.
  public JavaPairDStream<K, S> stateSnapshots() {
    Flow<Tuple2<K, S>> snapshots =
        output.then(
            "stateSnapshots",
            next ->
                row -> {
                  if (row instanceof Snapshot<?, ?> snapshot) {
                    next.accept(new Tuple2<>((K) snapshot.key(), (S) snapshot.state()));
                  }
                });
    if (plan.built && !plan.update.snapshots()) {
      throw new IllegalStateException("call stateSnapshots() before any toPCollection()");
    }
    plan.update = plan.update.withSnapshots();
    return new JavaPairDStream<>(context, snapshots);
  }
}
