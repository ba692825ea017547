package dev.tidemark.runner.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.runner.TidemarkResult;
import dev.tidemark.runner.support.Feed;
import dev.tidemark.runner.support.Jobs;
import dev.tidemark.runner.support.Shared;
import dev.tidemark.runner.support.Sink;
import java.util.Queue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.io.range.OffsetRange;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Sum;
import org.apache.beam.sdk.transforms.splittabledofn.ManualWatermarkEstimator;
import org.apache.beam.sdk.transforms.splittabledofn.RestrictionTracker;
import org.apache.beam.sdk.transforms.splittabledofn.RestrictionTracker.TruncateResult;
import org.apache.beam.sdk.transforms.splittabledofn.WatermarkEstimators;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;
import org.joda.time.Duration;
import org.joda.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Splittable DoFns: sharing restrictions, side inputs, and draining. */
@Timeout(120)
class SplittableTest {
  private static final long SIZE = 1000;

  private final Pipeline pipeline = Jobs.pipeline("--workers=2");

  /** Takes a while over each position until two threads have been in it at the same time. */
  @DoFn.BoundedPerElement
  static final class Slow extends DoFn<Long, Long> {
    private static final long serialVersionUID = 1;
    private final Shared<AtomicInteger> inside = new Shared<>(new AtomicInteger());
    private final Shared<CountDownLatch> shared = new Shared<>(new CountDownLatch(1));

    @GetInitialRestriction
    public OffsetRange all(@Element Long size) {
      return new OffsetRange(0, size);
    }

    @ProcessElement
    public void process(RestrictionTracker<OffsetRange, Long> tracker, OutputReceiver<Long> out)
        throws InterruptedException {
      if (inside.get().incrementAndGet() > 1) {
        shared.get().countDown();
      }
      for (long at = tracker.currentRestriction().getFrom(); tracker.tryClaim(at); at++) {
        boolean unused = shared.get().await(50, TimeUnit.MILLISECONDS);
        out.output(at);
      }
      inside.get().decrementAndGet();
    }
  }

  @Test
  void oneBoundedRestrictionIsSharedAmongWorkers() {
    Slow slow = new Slow();
    var sink = Sink.of(pipeline.apply(Create.of(SIZE)).apply(ParDo.of(slow)));
    Jobs.run(pipeline);
    assertThat(slow.shared.get().getCount()).as("two threads at once").isZero();
    assertThat(sink.values().stream().sorted())
        .isEqualTo(LongStream.range(0, SIZE).boxed().toList());
  }

  /** Gives position 0 and rests for a day. A drain leaves it the positions below 3. */
  @DoFn.UnboundedPerElement
  static final class Resting extends DoFn<Long, Long> {
    private static final long serialVersionUID = 1;
    private final Shared<CountDownLatch> begun = new Shared<>(new CountDownLatch(1));

    @GetInitialRestriction
    public OffsetRange all() {
      return new OffsetRange(0, Long.MAX_VALUE);
    }

    @TruncateRestriction
    public TruncateResult<OffsetRange> truncate(@Restriction OffsetRange left) {
      return TruncateResult.of(new OffsetRange(left.getFrom(), 3));
    }

    @ProcessElement
    public ProcessContinuation process(
        RestrictionTracker<OffsetRange, Long> tracker, OutputReceiver<Long> out) {
      for (long at = tracker.currentRestriction().getFrom(); tracker.tryClaim(at); at++) {
        out.output(at);
        if (at == 0) {
          begun.get().countDown();
          return ProcessContinuation.resume().withResumeDelay(Duration.standardDays(1));
        }
      }
      return ProcessContinuation.stop();
    }
  }

  @Test
  void drainFinishesWhatTruncationLeaves() {
    Resting resting = new Resting();
    var sink = Sink.of(pipeline.apply(Create.of(0L)).apply(ParDo.of(resting)));
    TidemarkResult result = Jobs.start(pipeline);
    Latches.await(resting.begun.get());
    assertThat(result.drain()).isEqualTo(PipelineResult.State.DRAINED);
    assertThat(sink.values()).containsExactly(0L, 1L, 2L);
  }

  /** Follows a log until its first turn is cut short, and then rests for a day. */
  @DoFn.UnboundedPerElement
  static final class Tail extends DoFn<Long, Long> {
    private static final long serialVersionUID = 1;
    private final Shared<Queue<OffsetRange>> turns = Shared.queue();

    @GetInitialRestriction
    public OffsetRange all() {
      return new OffsetRange(0, Long.MAX_VALUE);
    }

    @ProcessElement
    public ProcessContinuation process(RestrictionTracker<OffsetRange, Long> tracker) {
      turns.get().add(tracker.currentRestriction());
      if (tracker.currentRestriction().getFrom() > 0) {
        return ProcessContinuation.resume().withResumeDelay(Duration.standardDays(1));
      }
      long at = 0;
      while (tracker.tryClaim(at)) {
        at++;
      }
      return ProcessContinuation.stop();
    }
  }

  /** A half far ahead of the log's end would never get a row, and hold the watermark for ever. */
  @Test
  void anUnboundedRestrictionIsNeverHalved() {
    Tail tail = new Tail();
    pipeline.apply(Create.of(0L)).apply(ParDo.of(tail));
    TidemarkResult result = Jobs.start(pipeline);
    result.awaitIdle();
    result.cancel();
    assertThat(tail.turns.get())
        .map(OffsetRange::getTo)
        .containsExactly(Long.MAX_VALUE, Long.MAX_VALUE);
  }

  /** Reads its side input once a turn, while its watermark runs far ahead of its element. */
  static final class Ahead extends DoFn<Integer, Integer> {
    private static final long serialVersionUID = 1;

    @GetInitialRestriction
    public OffsetRange all() {
      return new OffsetRange(0, 5);
    }

    @GetInitialWatermarkEstimatorState
    public Instant start(@Timestamp Instant time) {
      return time;
    }

    @NewWatermarkEstimator
    public WatermarkEstimators.Manual estimator(@WatermarkEstimatorState Instant state) {
      return new WatermarkEstimators.Manual(state);
    }

    @ProcessElement
    public ProcessContinuation process(
        RestrictionTracker<OffsetRange, Long> tracker,
        ManualWatermarkEstimator<Instant> estimator,
        @SideInput("sum") Integer sum,
        OutputReceiver<Integer> out) {
      if (!tracker.tryClaim(tracker.currentRestriction().getFrom())) {
        return ProcessContinuation.stop();
      }
      out.outputWithTimestamp(sum, Streams.time(60));
      estimator.setWatermark(Streams.time(60));
      return ProcessContinuation.resume();
    }
  }

  @Test
  void aResidualKeepsTheSideInputOfItsWindow() {
    Feed feed = new Feed().batch(5000, 7).batch(7000, 6000);
    IntStream.range(0, 8).forEach(batch -> feed.batch(5000));
    PCollection<Integer> rows = feed.end().into(pipeline).apply(Streams.fixed(1));
    PCollectionView<Integer> sum = rows.apply(Sum.integersGlobally().asSingletonView());
    var sink = Sink.of(rows.apply(ParDo.of(new Ahead()).withSideInput("sum", sum)));
    Jobs.run(pipeline);
    assertThat(sink.values()).hasSize(10).containsOnly(7, 6000);
  }
}
