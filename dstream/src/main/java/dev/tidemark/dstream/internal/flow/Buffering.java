package dev.tidemark.dstream.internal.flow;

import java.io.Serializable;

/**
 * An operation that takes in a bundle's rows of one batch and gives out fewer, so that the runner
 * has less to move. Nothing stays in it from one bundle to the next.
 */
interface Buffering<T, O> extends Serializable {
  /** May give out rows at any time, and gives out the rest when it is drained. */
  interface Buffer<T> extends Step.Sink<T> {
    void drain() throws Exception;
  }

  Buffer<T> into(Step.Sink<O> out);

  default <P> Buffering<T, P> then(Step<O, P> following) {
    return out -> into(following.into(out));
  }
}
