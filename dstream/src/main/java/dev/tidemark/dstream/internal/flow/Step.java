package dev.tidemark.dstream.internal.flow;

import dev.tidemark.dstream.internal.coder.Copies;
import java.io.Serializable;

/**
 * A stateless operation on rows. A run of steps becomes one {@code DoFn}, so that no runner copies
 * or encodes the rows between them.
 */
public interface Step<A, B> extends Serializable {
  /** Takes rows one by one. */
  interface Sink<T> {
    void accept(T row) throws Exception;
  }

  /** Called once for each instance of the {@code DoFn}. */
  Sink<A> into(Sink<B> next);

  default <C> Step<A, C> then(Step<B, C> following) {
    return next -> into(following.into(next));
  }

  static <T> Step<T, T> identity() {
    return next -> next;
  }

  static <T> Step<T, T> copy() {
    return next -> row -> next.accept(Copies.of(row));
  }

  static <T, I extends Iterable<T>> Step<I, T> flatten() {
    return next ->
        rows -> {
          for (T row : rows) {
            next.accept(row);
          }
        };
  }
}
