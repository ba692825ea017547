package dev.tidemark.runner.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.runner.TidemarkResult;
import dev.tidemark.runner.support.Jobs;
import dev.tidemark.runner.support.Shared;
import dev.tidemark.runner.support.Sink;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** An unbounded source that is read up to a limit. */
@Timeout(120)
class LimitedReadTest {
  /** Stays in its first row until the job is cancelled. */
  static final class UntilCancelled extends DoFn<Long, Long> {
    private static final long serialVersionUID = 1;
    private final Shared<CountDownLatch> begun = new Shared<>(new CountDownLatch(1));

    @ProcessElement
    public void process(@Element Long row, OutputReceiver<Long> out) {
      begun.get().countDown();
      while (!Thread.currentThread().isInterrupted()) {
        LockSupport.park();
      }
      out.output(row);
    }
  }

  @Test
  void cancellingDoesNotWaitForTheLimit() {
    Pipeline pipeline = Jobs.pipeline();
    UntilCancelled fn = new UntilCancelled();
    var read = Read.from(new Endless(1, () -> {})).withMaxNumRecords(1000);
    var sink = Sink.of(pipeline.apply(read).apply(ParDo.of(fn)));
    TidemarkResult result = Jobs.start(pipeline);
    Latches.await(fn.begun.get());
    assertThat(result.cancel()).isEqualTo(PipelineResult.State.CANCELLED);
    assertThat(sink.values()).hasSizeLessThan(2);
  }
}
