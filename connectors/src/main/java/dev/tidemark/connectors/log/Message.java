package dev.tidemark.connectors.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One message of a log.
 *
 * @param partition such as "partition 1 of topic rides"
 * @param offset Kafka's offset, or for Kinesis the count of the shard's messages before it
 * @param timestampMillis the time that the server keeps with it; negative if it has none
 */
@SuppressWarnings("ArrayRecordComponent") // Carries the client's arrays uncopied; never compared.
public record Message(
    String partition,
    long offset,
    byte @Nullable [] key,
    byte @Nullable [] value,
    long timestampMillis) {

  public @Nullable String keyText() {
    return key == null ? null : new String(key, UTF_8);
  }

  public @Nullable String valueText() {
    return value == null ? null : new String(value, UTF_8);
  }

  /** The server's time, or the present if that is missing or outside Beam's range. */
  public Instant timestamp() {
    boolean usable =
        timestampMillis >= 0 && timestampMillis < GlobalWindow.INSTANCE.maxTimestamp().getMillis();
    return usable ? Instant.ofEpochMilli(timestampMillis) : Instant.now();
  }
}
