package dev.tidemark.dstream;

import dev.tidemark.dstream.internal.flow.Step;
import java.util.Iterator;
import org.apache.beam.sdk.values.KV;

/** Users' functions as steps. */
final class Steps {
  private Steps() {}

  static <T, U> Step<T, U> map(Function<T, U> function) {
    return next -> row -> next.accept(function.call(row));
  }

  static <T, K, V> Step<T, Tuple2<K, V>> mapToPair(PairFunction<T, K, V> function) {
    return next -> row -> next.accept(function.call(row));
  }

  static <T, U> Step<T, U> flatMap(FlatMapFunction<T, U> function) {
    return next ->
        row -> {
          for (Iterator<U> rows = function.call(row); rows.hasNext(); ) {
            next.accept(rows.next());
          }
        };
  }

  static <T> Step<T, T> filter(Function<T, Boolean> predicate) {
    return next ->
        row -> {
          if (predicate.call(row)) {
            next.accept(row);
          }
        };
  }

  static <K, V> Step<Tuple2<K, V>, KV<K, V>> toKv() {
    return next -> pair -> next.accept(KV.of(pair._1, pair._2));
  }

  static <K, V> Step<KV<K, V>, Tuple2<K, V>> toTuple() {
    return next -> pair -> next.accept(new Tuple2<>(pair.getKey(), pair.getValue()));
  }

  /** Gives all rows the same key. */
  static <T> Step<T, KV<Integer, T>> oneKey() {
    return next -> row -> next.accept(KV.of(0, row));
  }
}
