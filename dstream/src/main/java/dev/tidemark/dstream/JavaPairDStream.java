package dev.tidemark.dstream;

import dev.tidemark.dstream.internal.coder.AnyCoder;
import dev.tidemark.dstream.internal.coder.Copies;
import dev.tidemark.dstream.internal.flow.Export;
import dev.tidemark.dstream.internal.flow.Flow;
import dev.tidemark.dstream.internal.flow.Fold;
import dev.tidemark.dstream.internal.flow.Grouping;
import dev.tidemark.dstream.internal.flow.KeyedState;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/**
 * A stream of batches of pairs. Beam code sees the pairs as {@code KV}s.
 *
 * <p>A key that is grouped may be a string, number, enum, UUID or time, or a tuple, list, record or
 * class with {@code equals} and {@code hashCode} that is made of those. Any other fails the job
 * with the reason.
 */
public final class JavaPairDStream<K, V>
    extends JavaDStreamLike<Tuple2<K, V>, JavaPairDStream<K, V>> {
  /** Whether a batch has each key only once, so that there is nothing to reduce within it. */
  private final boolean reduced;

  JavaPairDStream(JavaStreamingContext context, Flow<Tuple2<K, V>> flow) {
    this(context, flow, false);
  }

  private JavaPairDStream(JavaStreamingContext context, Flow<Tuple2<K, V>> flow, boolean reduced) {
    super(context, flow);
    this.reduced = reduced;
  }

  static <K, V> JavaPairDStream<K, V> of(JavaStreamingContext context, Flow<KV<K, V>> pairs) {
    return new JavaPairDStream<>(context, pairs.then("", Steps.toTuple()));
  }

  public static <K, V> JavaPairDStream<K, V> fromJavaDStream(JavaDStream<Tuple2<K, V>> pairs) {
    return new JavaPairDStream<>(pairs.context, pairs.flow);
  }

  public JavaDStream<Tuple2<K, V>> toJavaDStream() {
    return new JavaDStream<>(context, flow);
  }

  @Override
  JavaPairDStream<K, V> wrap(Flow<Tuple2<K, V>> pairs) {
    return new JavaPairDStream<>(context, pairs);
  }

  public <U> JavaPairDStream<K, U> mapValues(Function<V, U> function) {
    return pairs("mapValues", Steps.map(pair -> new Tuple2<>(pair._1, function.call(pair._2))));
  }

  public <U> JavaPairDStream<K, U> flatMapValues(FlatMapFunction<V, U> function) {
    return pairs(
        "flatMapValues",
        next ->
            pair -> {
              for (Iterator<U> values = function.call(pair._2); values.hasNext(); ) {
                next.accept(new Tuple2<>(pair._1, values.next()));
              }
            });
  }

  /** Merges each key's values. The function must be associative and commutative. */
  public JavaPairDStream<K, V> reduceByKey(Function2<V, V, V> function) {
    return reduceValues("reduceByKey", flow, function);
  }

  public JavaPairDStream<K, V> reduceByKey(Function2<V, V, V> function, int numPartitions) {
    return reduceByKey(function);
  }

  public <C> JavaPairDStream<K, C> combineByKey(
      Function<V, C> createCombiner,
      Function2<C, V, C> mergeValue,
      Function2<C, C, C> mergeCombiners) {
    Fold<V, C> fold = new Fold<>(createCombiner::call, mergeValue::call, mergeCombiners::call);
    return of(context, Grouping.combine(flow, name("combineByKey"), Steps.toKv(), fold));
  }

  public JavaPairDStream<K, Iterable<V>> groupByKey() {
    return group("groupByKey");
  }

  public JavaPairDStream<K, Iterable<V>> groupByKey(int numPartitions) {
    return groupByKey();
  }

  public JavaPairDStream<K, V> reduceByKeyAndWindow(Function2<V, V, V> function, Duration length) {
    return reduceByKeyAndWindow(function, length, slideDuration());
  }

  public JavaPairDStream<K, V> reduceByKeyAndWindow(
      Function2<V, V, V> function, Duration length, Duration slide) {
    return reduceValues("reduceByKeyAndWindow", window(length, slide).flow, function);
  }

  public JavaPairDStream<K, V> reduceByKeyAndWindow(
      Function2<V, V, V> function, Duration length, Duration slide, int numPartitions) {
    return reduceByKeyAndWindow(function, length, slide);
  }

  /**
   * As in Spark, a key that has left the window stays for ever, with a zero. The form without an
   * inverse is no slower here, and forgets such keys.
   */
  public JavaPairDStream<K, V> reduceByKeyAndWindow(
      Function2<V, V, V> function, Function2<V, V, V> inverse, Duration length, Duration slide) {
    return reduceByKeyAndWindow(function, length, slide).keepZeros(inverse, pair -> true);
  }

  /** As the form with an inverse, but pairs that fail {@code filter} are dropped and forgotten. */
  public JavaPairDStream<K, V> reduceByKeyAndWindow(
      Function2<V, V, V> function,
      Function2<V, V, V> inverse,
      Duration length,
      Duration slide,
      int numPartitions,
      Function<Tuple2<K, V>, Boolean> filter) {
    return reduceByKeyAndWindow(function, length, slide).keepZeros(inverse, filter);
  }

  public JavaPairDStream<K, Iterable<V>> groupByKeyAndWindow(Duration length) {
    return groupByKeyAndWindow(length, slideDuration());
  }

  public JavaPairDStream<K, Iterable<V>> groupByKeyAndWindow(Duration length, Duration slide) {
    return window(length, slide).group("groupByKeyAndWindow");
  }

  public JavaPairDStream<K, Iterable<V>> groupByKeyAndWindow(
      Duration length, Duration slide, int numPartitions) {
    return groupByKeyAndWindow(length, slide);
  }

  public <W> JavaPairDStream<K, Tuple2<Iterable<V>, Iterable<W>>> cogroup(
      JavaPairDStream<K, W> other) {
    return Joins.cogroup(this, other);
  }

  public <W> JavaPairDStream<K, Tuple2<Iterable<V>, Iterable<W>>> cogroup(
      JavaPairDStream<K, W> other, int numPartitions) {
    return cogroup(other);
  }

  public <W> JavaPairDStream<K, Tuple2<V, W>> join(JavaPairDStream<K, W> other) {
    return Joins.join("join", this, Joins.required(), other, Joins.required());
  }

  public <W> JavaPairDStream<K, Tuple2<V, W>> join(JavaPairDStream<K, W> other, int numPartitions) {
    return join(other);
  }

  public <W> JavaPairDStream<K, Tuple2<V, Optional<W>>> leftOuterJoin(JavaPairDStream<K, W> other) {
    return Joins.join("leftOuterJoin", this, Joins.required(), other, Joins.optional());
  }

  public <W> JavaPairDStream<K, Tuple2<V, Optional<W>>> leftOuterJoin(
      JavaPairDStream<K, W> other, int numPartitions) {
    return leftOuterJoin(other);
  }

  public <W> JavaPairDStream<K, Tuple2<Optional<V>, W>> rightOuterJoin(
      JavaPairDStream<K, W> other) {
    return Joins.join("rightOuterJoin", this, Joins.optional(), other, Joins.required());
  }

  public <W> JavaPairDStream<K, Tuple2<Optional<V>, W>> rightOuterJoin(
      JavaPairDStream<K, W> other, int numPartitions) {
    return rightOuterJoin(other);
  }

  public <W> JavaPairDStream<K, Tuple2<Optional<V>, Optional<W>>> fullOuterJoin(
      JavaPairDStream<K, W> other) {
    return Joins.join("fullOuterJoin", this, Joins.optional(), other, Joins.optional());
  }

  public <W> JavaPairDStream<K, Tuple2<Optional<V>, Optional<W>>> fullOuterJoin(
      JavaPairDStream<K, W> other, int numPartitions) {
    return fullOuterJoin(other);
  }

  /**
   * Keeps a state for each key, and outputs all of them in every batch. The function is called in
   * every batch for each key with new values or a state; an empty result removes the key.
   */
  public <S> JavaPairDStream<K, S> updateStateByKey(
      Function2<List<V>, Optional<S>, Optional<S>> function) {
    return updateStateByKey(function, List.of());
  }

  public <S> JavaPairDStream<K, S> updateStateByKey(
      Function2<List<V>, Optional<S>, Optional<S>> function, int numPartitions) {
    return updateStateByKey(function);
  }

  /** With states to start from, unless the job resumes from a checkpoint. */
  public <S> JavaPairDStream<K, S> updateStateByKey(
      Function2<List<V>, Optional<S>, Optional<S>> function, Collection<Tuple2<K, S>> initial) {
    return update(
        "updateStateByKey", (key, values, state) -> function.call(values, state), initial);
  }

  /** Maps each pair with the help of its key's state. Keys without new values are not visited. */
  public <S, M> JavaMapWithStateDStream<K, V, S, M> mapWithState(StateSpec<K, V, S, M> spec) {
    return JavaMapWithStateDStream.of(this, spec);
  }

  /** Applies a Beam transform to each batch. */
  public <U> JavaDStream<U> transform(
      PTransform<? super PCollection<KV<K, V>>, PCollection<U>> transform) {
    return new JavaDStream<>(context, flow.job().inputs().transform(flow, export(), transform));
  }

  public <L, W> JavaPairDStream<L, W> transformToPair(
      PTransform<? super PCollection<KV<K, V>>, PCollection<KV<L, W>>> transform) {
    return of(context, flow.job().inputs().transform(flow, export(), transform));
  }

  /** This stream in the context's pipeline. It counts as an output. */
  public PCollection<KV<K, V>> toPCollection() {
    return flow.job().outputs().export(flow, export());
  }

  /** Sends every batch to a Beam sink. */
  public void writeTo(PTransform<? super PCollection<KV<K, V>>, ?> sink) {
    flow.job().outputs().write("writeTo", flow, export(), false, sink);
  }

  JavaDStream<V> values() {
    return rows("", Steps.map(Tuple2::_2));
  }

  /** Gives each key that has left a windowed sum what remains when its last sum is taken away. */
  JavaPairDStream<K, V> keepZeros(
      Function2<V, V, V> inverse, Function<Tuple2<K, V>, Boolean> filter) {
    return update(
        "keys seen",
        (key, sums, last) -> {
          V sum = sums.isEmpty() ? inverse.call(Copies.of(last.get()), last.get()) : sums.get(0);
          return filter.call(new Tuple2<>(key, sum)) ? Optional.ofNullable(sum) : Optional.empty();
        },
        List.of());
  }

  private <S> JavaPairDStream<K, S> update(
      String operation,
      Function3<K, List<V>, Optional<S>, Optional<S>> function,
      Collection<Tuple2<K, S>> initial) {
    List<KV<K, S>> seeds = initial.stream().map(pair -> KV.of(pair._1, pair._2)).toList();
    return of(
        context,
        KeyedState.update(
            flow, name(operation), Steps.toKv(), seeds, () -> new UpdateEveryKey<>(function)));
  }

  /** Reduces this stream's rows, or a window of them. */
  private JavaPairDStream<K, V> reduceValues(
      String operation, Flow<Tuple2<K, V>> rows, Function2<V, V, V> function) {
    Flow<KV<K, V>> results =
        reduced
            ? Grouping.combine(rows, name(operation), Steps.toKv(), Fold.of(function::call))
            : Grouping.reduce(rows, name(operation), Steps.toKv(), function::call);
    return new JavaPairDStream<>(context, results.then("", Steps.toTuple()), true);
  }

  private JavaPairDStream<K, Iterable<V>> group(String operation) {
    return new JavaPairDStream<>(
        context,
        Grouping.collect(flow, name(operation), Steps.<K, V>toKv())
            .then("", Steps.map(group -> new Tuple2<>(group.getKey(), group.getValue()))));
  }

  private Export<Tuple2<K, V>, KV<K, V>> export() {
    return new Export<>(Steps.toKv(), KvCoder.of(AnyCoder.values(), AnyCoder.values()));
  }
}
