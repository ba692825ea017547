package dev.tidemark.connectors.log;

import org.apache.beam.sdk.values.TimestampedValue;
import org.jspecify.annotations.Nullable;

/** Turns messages into elements with event times. Each reader has its own. */
public interface MessageDecoder<T> {
  /** Returns the message's element, or null to pass over it. */
  @Nullable TimestampedValue<T> decode(Message message);
}
