package dev.tidemark.dstream;

import dev.tidemark.connectors.kinesis.KinesisStream;
import dev.tidemark.connectors.log.LogSource;
import org.apache.beam.sdk.values.KV;

/** Amazon Kinesis as a source. Needs {@code tidemark-connectors}. */
public final class KinesisUtils {
  private KinesisUtils() {}

  /** The data of a stream's records, with the region and credentials of AWS's environment. */
  public static JavaDStream<byte[]> createStream(JavaStreamingContext context, String streamName) {
    return createStream(context, KinesisStream.of(streamName));
  }

  public static JavaDStream<byte[]> createStream(
      JavaStreamingContext context, KinesisStream stream) {
    return context.input("kinesis", LogSource.bytes(stream)).rows("", Steps.map(KV::getValue));
  }
}
