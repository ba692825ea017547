package dev.tidemark.dstream;

import dev.tidemark.dstream.internal.flow.Flow;
import dev.tidemark.dstream.internal.flow.Grouping;
import java.util.List;
import org.apache.beam.sdk.values.KV;

/** Joins within a batch: a cogroup, then every left value of a key with every right one. */
final class Joins {
  private Joins() {}

  /** A side without which a key gives no rows. */
  static <V> Function<List<V>, List<V>> required() {
    return values -> values;
  }

  /** A side that gives one empty value where it has none. */
  static <V> Function<List<V>, List<Optional<V>>> optional() {
    return values ->
        values.isEmpty()
            ? List.of(Optional.empty())
            : values.stream().map(Optional::ofNullable).toList();
  }

  static <K, V, W> JavaPairDStream<K, Tuple2<Iterable<V>, Iterable<W>>> cogroup(
      JavaPairDStream<K, V> left, JavaPairDStream<K, W> right) {
    return new JavaPairDStream<>(
        left.context,
        sides("cogroup", left, right)
            .then(
                "",
                Steps.map(
                    group ->
                        new Tuple2<>(
                            group.getKey(),
                            new Tuple2<>(
                                group.getValue().getKey(), group.getValue().getValue())))));
  }

  static <K, V, W, A, B> JavaPairDStream<K, Tuple2<A, B>> join(
      String operation,
      JavaPairDStream<K, V> left,
      Function<List<V>, List<A>> leftSide,
      JavaPairDStream<K, W> right,
      Function<List<W>, List<B>> rightSide) {
    return new JavaPairDStream<>(
        left.context,
        sides(operation, left, right)
            .then(
                "",
                next ->
                    group -> {
                      List<B> rights = rightSide.call(group.getValue().getValue());
                      for (A a : leftSide.call(group.getValue().getKey())) {
                        for (B b : rights) {
                          next.accept(new Tuple2<>(group.getKey(), new Tuple2<>(a, b)));
                        }
                      }
                    }));
  }

  private static <K, V, W> Flow<KV<K, KV<List<V>, List<W>>>> sides(
      String operation, JavaPairDStream<K, V> left, JavaPairDStream<K, W> right) {
    return Grouping.cogroup(
        left.name(operation), left.flow.then("", Steps.toKv()), right.flow.then("", Steps.toKv()));
  }
}
