package dev.tidemark.dstream.internal.flow;

import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.windowing.IntervalWindow;
import org.apache.beam.sdk.values.KV;
import org.joda.time.Duration;
import org.joda.time.Instant;

/**
 * Runs the steps before a reduction, and reduces within each bundle the pairs that a {@link
 * PackedTable} takes. The runner's own combining then sees a word once a bundle, not each time.
 */
@SuppressWarnings("NullAway.Init") // Beam calls setUp and process before the fields are read.
final class PreReduceFn<A, K, V> extends DoFn<A, KV<K, V>> {
  private static final long serialVersionUID = 1;

  /** The reduction, and the time between the batches of its input. */
  record Maker<K, V>(Fold.Next<V, V> reduce, long slide) implements Flow.FnMaker<KV<K, V>> {
    @Override
    public <A> DoFn<A, KV<K, V>> make(Step<A, KV<K, V>> step) {
      return new PreReduceFn<>(step, reduce, slide);
    }
  }

  private record Reduced<K, V>(Instant timestamp, List<KV<K, V>> pairs) {}

  private final Step<A, KV<K, V>> step;
  private final Fold.Next<V, V> reduce;
  private final long slide;
  private transient Step.Sink<A> sink;
  private transient OutputReceiver<KV<K, V>> receiver;
  private transient PackedTable<K, V> table;

  /** The timestamp of the table's pairs, which is the same for all rows of a batch. */
  private transient long timestamp;

  /** Only the end of a bundle can output to another window than the current row's. */
  private transient List<Reduced<K, V>> earlierBatches;

  private PreReduceFn(Step<A, KV<K, V>> step, Fold.Next<V, V> reduce, long slide) {
    this.step = step;
    this.reduce = reduce;
    this.slide = slide;
  }

  @Setup
  public void setUp() {
    table = new PackedTable<>(reduce);
    earlierBatches = new ArrayList<>();
    sink = step.into(this::add);
  }

  @ProcessElement
  public void process(@Element A row, @Timestamp Instant time, OutputReceiver<KV<K, V>> out)
      throws Exception {
    if (time.getMillis() != timestamp) {
      setAside();
      timestamp = time.getMillis();
    }
    receiver = out;
    sink.accept(row);
  }

  private void add(KV<K, V> pair) throws Exception {
    if (!table.add(pair.getKey(), pair.getValue())) {
      receiver.output(pair);
    } else if (table.isFull()) {
      table.drain().forEach(receiver::output);
    }
  }

  private void setAside() {
    earlierBatches.add(new Reduced<>(Instant.ofEpochMilli(timestamp), table.drain()));
  }

  @FinishBundle
  public void finish(FinishBundleContext context) {
    setAside();
    for (Reduced<K, V> batch : earlierBatches) {
      Instant end = batch.timestamp().plus(Duration.millis(1));
      IntervalWindow window = new IntervalWindow(end.minus(Duration.millis(slide)), end);
      batch.pairs().forEach(pair -> context.output(pair, batch.timestamp(), window));
    }
    earlierBatches.clear();
  }
}
