package dev.tidemark.dstream.internal.flow;

import dev.tidemark.dstream.internal.flow.Buffering.Buffer;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.windowing.IntervalWindow;
import org.joda.time.Instant;

/** Runs a {@link Step} into a {@link Buffering}, with one buffer for each batch in a bundle. */
@SuppressWarnings("NullAway.Init") // Beam calls setUp and process before the fields are read.
final class BufferingFn<A, T, O> extends DoFn<A, O> {
  private static final long serialVersionUID = 1;
  private static final long NO_BATCH = Long.MIN_VALUE;

  private final Step<A, T> step;
  private final Buffering<T, O> buffering;
  private final long slide;
  private transient Step.Sink<A> sink;
  private transient Step.Sink<O> output;

  /** By timestamp, which is the same for all rows of a batch. */
  private transient Map<Long, Buffer<T>> buffers;

  private transient long timestamp;
  private transient Buffer<T> buffer;

  BufferingFn(Step<A, T> step, Buffering<T, O> buffering, long slide) {
    this.step = step;
    this.buffering = buffering;
    this.slide = slide;
  }

  @Setup
  public void setUp() {
    buffers = new LinkedHashMap<>();
    timestamp = NO_BATCH;
    sink = step.into(row -> buffer.accept(row));
  }

  @ProcessElement
  public void process(@Element A row, @Timestamp Instant time, OutputReceiver<O> out)
      throws Exception {
    if (time.getMillis() != timestamp) {
      timestamp = time.getMillis();
      buffer = buffers.computeIfAbsent(timestamp, batch -> buffering.into(this::emit));
    }
    output = out::output;
    sink.accept(row);
  }

  private void emit(O row) throws Exception {
    output.accept(row);
  }

  @FinishBundle
  public void finish(FinishBundleContext context) throws Exception {
    for (Map.Entry<Long, Buffer<T>> batch : buffers.entrySet()) {
      Instant time = Instant.ofEpochMilli(batch.getKey());
      long end = batch.getKey() + 1;
      IntervalWindow window =
          new IntervalWindow(Instant.ofEpochMilli(end - slide), Instant.ofEpochMilli(end));
      output = row -> context.output(row, time, window);
      batch.getValue().drain();
    }
    buffers.clear();
    timestamp = NO_BATCH;
  }
}
