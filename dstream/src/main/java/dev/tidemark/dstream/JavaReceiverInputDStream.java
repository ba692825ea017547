package dev.tidemark.dstream;

import dev.tidemark.dstream.internal.flow.Flow;

/** The type that Spark programs declare for a socket's stream. */
public final class JavaReceiverInputDStream<T> extends JavaInputDStream<T> {
  JavaReceiverInputDStream(JavaStreamingContext context, Flow<T> flow) {
    super(context, flow);
  }
}
