package dev.tidemark.dstream;

import java.io.Serializable;
import java.util.Iterator;

/** A function that returns any number of pairs. */
@FunctionalInterface
public interface PairFlatMapFunction<T, K, V> extends Serializable {
  Iterator<Tuple2<K, V>> call(T value) throws Exception;
}
