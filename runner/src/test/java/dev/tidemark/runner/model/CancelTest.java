package dev.tidemark.runner.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.runner.TidemarkResult;
import dev.tidemark.runner.support.Jobs;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Sum;
import org.junit.jupiter.api.Test;

final class CancelTest {
  private final Pipeline pipeline = Jobs.pipeline("--workers=2");

  static final CountDownLatch BEGUN = new CountDownLatch(1);
  static final AtomicLong EMITTED = new AtomicLong();

  /** As JdbcIO reads a table: all in one call. */
  static final class WholeTable extends DoFn<Integer, Integer> {
    @ProcessElement
    public void process(OutputReceiver<Integer> out) {
      BEGUN.countDown();
      while (!Thread.currentThread().isInterrupted()) {
        Thread.onSpinWait();
      }
      for (int i = 0; i < 1_000_000; i++) {
        out.output(i);
        EMITTED.incrementAndGet();
      }
    }
  }

  @Test
  void cancelStopsADoFnThatKeepsEmitting() {
    pipeline.apply(Create.of(1)).apply(ParDo.of(new WholeTable())).apply(Sum.integersGlobally());
    TidemarkResult job = Jobs.start(pipeline);
    Latches.await(BEGUN);
    job.cancel();
    assertThat(EMITTED.get()).isLessThan(100_000);
  }
}
