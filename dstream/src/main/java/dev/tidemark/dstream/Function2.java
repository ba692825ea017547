package dev.tidemark.dstream;

import java.io.Serializable;

/** A function of two arguments. */
@FunctionalInterface
public interface Function2<A, B, R> extends Serializable {
  R call(A first, B second) throws Exception;
}
