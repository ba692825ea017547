package dev.tidemark.dstream;

import java.io.Serializable;

/** An action on two arguments. */
@FunctionalInterface
public interface VoidFunction2<A, B> extends Serializable {
  void call(A first, B second) throws Exception;
}
