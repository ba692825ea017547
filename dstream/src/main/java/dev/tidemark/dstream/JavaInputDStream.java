package dev.tidemark.dstream;

import dev.tidemark.dstream.internal.flow.Flow;

/** The type that Spark programs declare for a stream that comes straight from a source. */
public class JavaInputDStream<T> extends JavaDStream<T> {
  JavaInputDStream(JavaStreamingContext context, Flow<T> flow) {
    super(context, flow);
  }
}
