package dev.tidemark.runner.flow;

import org.jspecify.annotations.Nullable;

/** Takes rows. A step hands a row to the next by calling it: nothing is wrapped or copied. */
@FunctionalInterface
public interface Receiver {
  void accept(@Nullable Object value, long timestamp, Envelope envelope);
}
