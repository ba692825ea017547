package dev.tidemark.runner.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.runner.TidemarkResult;
import dev.tidemark.runner.support.Jobs;
import dev.tidemark.runner.support.Shared;
import dev.tidemark.runner.support.Sink;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.io.range.OffsetRange;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.splittabledofn.RestrictionTracker;
import org.apache.beam.sdk.transforms.splittabledofn.RestrictionTracker.TruncateResult;
import org.joda.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Splittable DoFns: sharing one restriction, and draining. */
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
}
