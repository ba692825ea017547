package dev.tidemark.dstream;

import java.io.Serializable;
import java.util.Iterator;

/** A function that returns any number of rows. */
@FunctionalInterface
public interface FlatMapFunction<T, R> extends Serializable {
  Iterator<R> call(T value) throws Exception;
}
