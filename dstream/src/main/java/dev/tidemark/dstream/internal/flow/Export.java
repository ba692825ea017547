package dev.tidemark.dstream.internal.flow;

import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.values.PCollection;

/** The form in which a stream's rows are shown to Beam code of the user's. */
public record Export<T, R>(Step<T, R> step, Coder<R> coder) {
  PCollection<R> of(Flow<T> flow) {
    return flow.through("", step, coder);
  }
}
