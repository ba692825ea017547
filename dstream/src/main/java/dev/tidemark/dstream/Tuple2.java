package dev.tidemark.dstream;

import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A pair, with the accessors and the text of Scala's. Either part may be null. */
public final class Tuple2<A, B> implements Serializable {
  private static final long serialVersionUID = 1;

  public final A _1;
  public final B _2;

  public Tuple2(A first, B second) {
    _1 = first;
    _2 = second;
  }

  public static <A, B> Tuple2<A, B> apply(A first, B second) {
    return new Tuple2<>(first, second);
  }

  public A _1() {
    return _1;
  }

  public B _2() {
    return _2;
  }

  public Tuple2<B, A> swap() {
    return new Tuple2<>(_2, _1);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Tuple2<?, ?> that
        && Objects.equals(_1, that._1)
        && Objects.equals(_2, that._2);
  }

  @Override
  public int hashCode() {
    // With the usual 31, pairs of small numbers would collide.
    return Objects.hashCode(_1) * 0x9E3779B1 + Objects.hashCode(_2);
  }

  @Override
  public String toString() {
    return "(" + _1 + "," + _2 + ")";
  }
}
