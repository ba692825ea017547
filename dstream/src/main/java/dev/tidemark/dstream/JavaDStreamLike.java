package dev.tidemark.dstream;

import dev.tidemark.dstream.internal.flow.Batches;
import dev.tidemark.dstream.internal.flow.Flow;
import dev.tidemark.dstream.internal.flow.Grouping;
import dev.tidemark.dstream.internal.flow.Outputs.Action;
import dev.tidemark.dstream.internal.flow.Step;
import java.util.Iterator;
import java.util.List;
import org.apache.beam.sdk.values.KV;

/**
 * What streams of rows and streams of pairs have in common. Each operation works on one batch at a
 * time, unless it speaks of a window or of state. A {@code numPartitions} is accepted where Spark
 * takes one, and ignored: the runner spreads keys over its workers.
 *
 * @param <T> the rows
 * @param <S> the kind of stream
 */
public abstract class JavaDStreamLike<T, S extends JavaDStreamLike<T, S>> {
  final JavaStreamingContext context;
  final Flow<T> flow;

  JavaDStreamLike(JavaStreamingContext context, Flow<T> flow) {
    this.context = context;
    this.flow = flow;
  }

  abstract S wrap(Flow<T> rows);

  public JavaStreamingContext context() {
    return context;
  }

  /** The time between this stream's batches. */
  public Duration slideDuration() {
    return new Duration(flow.shape().slide());
  }

  public <U> JavaDStream<U> map(Function<T, U> function) {
    return rows("map", Steps.map(function));
  }

  public <K, V> JavaPairDStream<K, V> mapToPair(PairFunction<T, K, V> function) {
    return pairs("mapToPair", Steps.mapToPair(function));
  }

  public <U> JavaDStream<U> flatMap(FlatMapFunction<T, U> function) {
    return rows("flatMap", Steps.flatMap(function));
  }

  public <K, V> JavaPairDStream<K, V> flatMapToPair(PairFlatMapFunction<T, K, V> function) {
    return pairs("flatMapToPair", Steps.flatMap(function::call));
  }

  public S filter(Function<T, Boolean> predicate) {
    return wrap(flow.then("filter", Steps.filter(predicate)));
  }

  /** Calls a function once for each partition: the whole batch, unless {@link #repartition}ed. */
  public <U> JavaDStream<U> mapPartitions(FlatMapFunction<Iterator<T>, U> function) {
    return glom().rows("mapPartitions", Steps.flatMap(rows -> function.call(rows.iterator())));
  }

  public <K, V> JavaPairDStream<K, V> mapPartitionsToPair(
      PairFlatMapFunction<Iterator<T>, K, V> function) {
    return glom()
        .pairs("mapPartitionsToPair", Steps.flatMap(rows -> function.call(rows.iterator())));
  }

  /** One list for each partition. */
  public JavaDStream<List<T>> glom() {
    return new JavaDStream<>(context, Batches.glom(flow, "glom"));
  }

  /** Spreads the rows over the workers, and sets the number of partitions. */
  public S repartition(int numPartitions) {
    return wrap(flow.repartition(numPartitions));
  }

  public S union(S other) {
    return wrap(Flow.union(List.of(flow, other.flow)));
  }

  /** Returns this stream: one that several others read is computed only once anyway. */
  @SuppressWarnings("unchecked") // S is the class of this.
  public S cache() {
    return (S) this;
  }

  /** The same as {@link #cache}. */
  public S persist() {
    return cache();
  }

  /** The number of rows in each batch, 0 if it is empty. */
  public JavaDStream<Long> count() {
    return new JavaDStream<>(context, Grouping.count(flow));
  }

  public JavaPairDStream<T, Long> countByValue() {
    return countValues("countByValue");
  }

  public JavaPairDStream<T, Long> countByValue(int numPartitions) {
    return countByValue();
  }

  /** One row for each batch that has any. The function must be associative and commutative. */
  public JavaDStream<T> reduce(Function2<T, T, T> function) {
    return reduceAll("reduce", function).values();
  }

  /** In every batch, the rows of the last {@code length}. */
  public S window(Duration length) {
    return window(length, slideDuration());
  }

  /** Every {@code slide}, the rows of the last {@code length}. */
  public S window(Duration length, Duration slide) {
    return wrap(flow.window(length.milliseconds(), slide.milliseconds()));
  }

  /** The number of rows in each window, from the first that has any. */
  public JavaDStream<Long> countByWindow(Duration length, Duration slide) {
    return map(row -> 1L).reduceByWindow(Long::sum, (a, b) -> a - b, length, slide);
  }

  public JavaPairDStream<T, Long> countByValueAndWindow(Duration length, Duration slide) {
    JavaDStreamLike<T, S> windowed = window(length, slide);
    return windowed.countValues("countByValueAndWindow");
  }

  public JavaPairDStream<T, Long> countByValueAndWindow(
      Duration length, Duration slide, int numPartitions) {
    return countByValueAndWindow(length, slide);
  }

  public JavaDStream<T> reduceByWindow(
      Function2<T, T, T> function, Duration length, Duration slide) {
    JavaDStreamLike<T, S> windowed = window(length, slide);
    return windowed.reduceAll("reduceByWindow", function).values();
  }

  /** As the form without an inverse, but once there has been a row an empty window gives a zero. */
  public JavaDStream<T> reduceByWindow(
      Function2<T, T, T> function, Function2<T, T, T> inverse, Duration length, Duration slide) {
    JavaDStreamLike<T, S> windowed = window(length, slide);
    return windowed.reduceAll("reduceByWindow", function).keepZeros(inverse, pair -> true).values();
  }

  /** Prints the first ten rows of each batch. */
  public void print() {
    print(10);
  }

  public void print(int rows) {
    if (rows < 0) {
      throw new IllegalArgumentException("cannot print " + rows + " rows");
    }
    int limit = rows == Integer.MAX_VALUE ? rows : rows + 1;
    output("print(" + rows + ")", limit, (batch, time) -> TextOutput.print(batch, time, rows));
  }

  /**
   * Calls a function with the rows of each batch, empty ones too. As on Spark's driver, outputs run
   * one at a time and in order, and the function can use the program's own variables.
   */
  public void foreachBatch(VoidFunction<List<T>> function) {
    foreachBatch((rows, time) -> function.call(rows));
  }

  public void foreachBatch(VoidFunction2<List<T>, Time> function) {
    output("foreachBatch", Integer.MAX_VALUE, (rows, time) -> function.call(rows, new Time(time)));
  }

  /** Writes each batch to a directory {@code prefix-TIME}, a line for each row. */
  public void saveAsTextFiles(String prefix) {
    saveAsTextFiles(prefix, "");
  }

  /** Writes each batch to a directory {@code prefix-TIME.suffix}, a line for each row. */
  public void saveAsTextFiles(String prefix, String suffix) {
    String ending = suffix.isEmpty() ? "" : "." + suffix;
    output(
        "saveAsTextFiles",
        Integer.MAX_VALUE,
        (rows, time) -> TextOutput.save(rows, prefix + "-" + time + ending));
  }

  <U> JavaDStream<U> rows(String operation, Step<T, U> step) {
    return new JavaDStream<>(context, flow.then(operation, step));
  }

  <K, V> JavaPairDStream<K, V> pairs(String operation, Step<T, Tuple2<K, V>> step) {
    return new JavaPairDStream<>(context, flow.then(operation, step));
  }

  String name(String operation) {
    return flow.job().name(operation);
  }

  private void output(String operation, int limit, Action<T> action) {
    flow.job().outputs().forEachBatch(operation, flow, limit, action);
  }

  private JavaPairDStream<T, Long> countValues(String operation) {
    Step<T, KV<T, Long>> ones = next -> row -> next.accept(KV.of(row, 1L));
    return JavaPairDStream.of(context, Grouping.reduce(flow, name(operation), ones, Long::sum));
  }

  private JavaPairDStream<Integer, T> reduceAll(String operation, Function2<T, T, T> function) {
    return JavaPairDStream.of(
        context,
        Grouping.<T, Integer, T>reduce(flow, name(operation), Steps.oneKey(), function::call));
  }
}
