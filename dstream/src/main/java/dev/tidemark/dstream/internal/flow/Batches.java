package dev.tidemark.dstream.internal.flow;

import dev.tidemark.dstream.internal.coder.AnyCoder;
import dev.tidemark.dstream.internal.source.Schedule;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.ListCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.windowing.DefaultTrigger;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.TimestampCombiner;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.joda.time.Duration;
import org.joda.time.Instant;

/** Puts rows in batches, and gathers a batch into lists. */
public final class Batches {
  private static final int TICK_LANE = 0;
  private static final int ROW_LANE = 1;

  /** Rows on their way to a shard's list: the shard, then the lane and the rows. */
  private static final Coder<KV<Integer, KV<Integer, List<Object>>>> ADDRESSED =
      KvCoder.of(VarIntCoder.of(), Lanes.INPUT);

  private Batches() {}

  /** One list for each partition of each batch that runs, even if it is empty. */
  public static <T> Flow<List<T>> glom(Flow<T> flow, String operation) {
    Flow.Shape shape = flow.shape();
    int partitions = shape.partitions();
    String name = flow.job().name(operation);
    Step<T, KV<Integer, T>> dealOut =
        next -> {
          int[] turn = {0};
          return row -> {
            turn[0] = (turn[0] + 1) % partitions;
            next.accept(KV.of(turn[0], row));
          };
        };
    Supplier<PCollection<KV<Integer, List<T>>>> recipe =
        () -> gather(flow, name, partitions, dealOut, ShardLists.of(partitions, Integer.MAX_VALUE));
    return new Flow<>(
            flow.job(), new Flow.Shape(shape.slide(), partitions, false), List.of(flow), recipe)
        .then("", next -> shard -> next.accept(shard.getValue()));
  }

  /** For each batch that runs and each of {@code shards}, all that {@code lists} sends it. */
  static <T, R, U> PCollection<KV<Integer, List<U>>> gather(
      Flow<T> flow,
      String name,
      int shards,
      Step<T, R> step,
      Buffering<R, KV<Integer, List<U>>> lists) {
    Step<KV<Integer, List<List<Object>>>, KV<Integer, List<U>>> ticked =
        next ->
            shard -> {
              if (isTicked(shard.getValue())) {
                next.accept(KV.of(shard.getKey(), Lanes.get(shard.getValue(), ROW_LANE)));
              }
            };
    return PCollectionList.of(inLane(ROW_LANE, flow, step, lists))
        .and(ticksFor(flow.job(), name, flow.shape().slide(), shards))
        .apply(name + "/rows and ticks", Flatten.pCollections())
        .apply(name + "/batch", Combine.perKey(new Lanes(shards + " shards", 1, Integer.MAX_VALUE)))
        .apply(name + "/ticked", ParDo.of(new StepFn<>(ticked)))
        .setCoder(KvCoder.of(VarIntCoder.of(), ListCoder.of(AnyCoder.<U>values())));
  }

  /** The lists that are made of a stream's rows, addressed to one lane of their shards. */
  static <T, R, U> PCollection<KV<Integer, KV<Integer, List<Object>>>> inLane(
      int lane, Flow<T> flow, Step<T, R> step, Buffering<R, KV<Integer, List<U>>> lists) {
    Step<KV<Integer, List<U>>, KV<Integer, KV<Integer, List<Object>>>> address =
        next ->
            rows ->
                next.accept(
                    KV.of(
                        rows.getKey(), KV.of(lane, Collections.unmodifiableList(rows.getValue()))));
    return flow.through(step, lists.then(address), ADDRESSED);
  }

  /** A tick for lane 0 of every shard, every {@code slide}. */
  static PCollection<KV<Integer, KV<Integer, List<Object>>>> ticksFor(
      Job job, String name, long slide, int shards) {
    Step<Boolean, KV<Integer, KV<Integer, List<Object>>>> broadcast =
        next ->
            tick -> {
              for (int shard = 0; shard < shards; shard++) {
                next.accept(KV.of(shard, KV.of(TICK_LANE, List.of(tick))));
              }
            };
    return job.ticks(slide).through(name + "/ticks", broadcast, ADDRESSED);
  }

  static boolean isTicked(List<List<Object>> lanes) {
    return !lanes.get(TICK_LANE).isEmpty();
  }

  /** Fixed windows with the default trigger, whatever the input had. */
  static <T> Window<T> every(long slide) {
    return Window.<T>into(FixedWindows.of(Duration.millis(slide)))
        .triggering(DefaultTrigger.of())
        .withAllowedLateness(Duration.ZERO)
        .discardingFiredPanes()
        .withTimestampCombiner(TimestampCombiner.END_OF_WINDOW);
  }

  /** Sends each row to every batch, of those that are {@code slide} apart, whose window has it. */
  static <T> PCollection<T> copyToWindows(
      String name, PCollection<T> rows, long length, long slide) {
    return rows.apply(name, ParDo.of(new CopyToWindows<>(length, slide)))
        .setCoder(rows.getCoder())
        .apply(name + "/batches", every(slide));
  }

  private static final class CopyToWindows<T> extends DoFn<T, T> {
    private static final long serialVersionUID = 1;

    private final long length;
    private final long slide;

    CopyToWindows(long length, long slide) {
      this.length = length;
      this.slide = slide;
    }

    @ProcessElement
    public void process(@Element T row, @Timestamp Instant timestamp, OutputReceiver<T> out) {
      long time = timestamp.getMillis();
      for (long end = Schedule.batchOf(time, slide); end - length <= time; end += slide) {
        out.outputWithTimestamp(row, Schedule.timestampOf(end));
      }
    }
  }
}
