package dev.tidemark.dstream;

import dev.tidemark.dstream.internal.coder.AnyCoder;
import dev.tidemark.dstream.internal.flow.Export;
import dev.tidemark.dstream.internal.flow.Flow;
import dev.tidemark.dstream.internal.flow.Step;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/**
 * A stream of batches of rows. Beam code sees each batch as a fixed window, whose rows all bear its
 * last millisecond.
 */
public class JavaDStream<T> extends JavaDStreamLike<T, JavaDStream<T>> {
  JavaDStream(JavaStreamingContext context, Flow<T> flow) {
    super(context, flow);
  }

  @Override
  JavaDStream<T> wrap(Flow<T> rows) {
    return new JavaDStream<>(context, rows);
  }

  /** Applies a Beam transform to each batch. */
  public <U> JavaDStream<U> transform(
      PTransform<? super PCollection<T>, PCollection<U>> transform) {
    return new JavaDStream<>(context, flow.job().inputs().transform(flow, export(), transform));
  }

  public <K, V> JavaPairDStream<K, V> transformToPair(
      PTransform<? super PCollection<T>, PCollection<KV<K, V>>> transform) {
    return JavaPairDStream.of(context, flow.job().inputs().transform(flow, export(), transform));
  }

  /** This stream in the context's pipeline. It counts as an output. */
  public PCollection<T> toPCollection() {
    return flow.job().outputs().export(flow, export());
  }

  /** Sends every batch to a Beam sink. */
  public void writeTo(PTransform<? super PCollection<T>, ?> sink) {
    flow.job().outputs().write("writeTo", flow, export(), false, sink);
  }

  private Export<T, T> export() {
    return new Export<>(Step.identity(), AnyCoder.values());
  }
}
