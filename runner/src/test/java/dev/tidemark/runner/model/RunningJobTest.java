package dev.tidemark.runner.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.runner.TidemarkResult;
import dev.tidemark.runner.support.Feed;
import dev.tidemark.runner.support.Jobs;
import dev.tidemark.runner.support.Shared;
import dev.tidemark.runner.support.Sink;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.PipelineResult.State;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.metrics.MetricNameFilter;
import org.apache.beam.sdk.metrics.MetricResult;
import org.apache.beam.sdk.metrics.Metrics;
import org.apache.beam.sdk.metrics.MetricsFilter;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Reshuffle;
import org.joda.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What can be done with a job while it runs, and what it does when user code blocks. */
@Timeout(120)
class RunningJobTest {
  private final Pipeline pipeline = Jobs.pipeline("--workers=1");

  static final class Acting extends DoFn<Integer, Integer> {
    private static final long serialVersionUID = 1;
    private final Shared<Runnable> action;

    Acting(Runnable action) {
      this.action = new Shared<>(action);
    }

    @ProcessElement
    public void process(@Element Integer row, OutputReceiver<Integer> out) {
      Metrics.counter("test", "rows").inc();
      action.get().run();
      out.output(row);
    }
  }

  private Sink<Integer> oneRowThatWaits(CountDownLatch entered, CountDownLatch released) {
    Runnable wait =
        () -> {
          entered.countDown();
          Latches.await(released);
        };
    return Sink.of(pipeline.apply(Create.of(1)).apply("Wait", ParDo.of(new Acting(wait))));
  }

  @Test
  void runReturnsAtOnceAndAWaitCanTimeOut() {
    CountDownLatch released = new CountDownLatch(1);
    Sink<Integer> sink = oneRowThatWaits(new CountDownLatch(1), released);
    PipelineResult result = pipeline.run();
    assertThat(result.waitUntilFinish(Duration.millis(1))).isNull();
    assertThat(result.getState()).isEqualTo(State.RUNNING);
    released.countDown();
    assertThat(result.waitUntilFinish(Duration.standardMinutes(1))).isEqualTo(State.DONE);
    assertThat(sink.values()).containsExactly(1);
  }

  @Test
  void cancelInterruptsABlockedDoFnAndLeavesNoThread() {
    List<String> threadsBefore = Jobs.liveThreads();
    CountDownLatch entered = new CountDownLatch(1);
    Sink<Integer> sink = oneRowThatWaits(entered, new CountDownLatch(1));
    TidemarkResult result = Jobs.start(pipeline);
    Latches.await(entered);
    assertThat(result.cancel()).isEqualTo(State.CANCELLED);
    assertThat(result.waitUntilFinish()).isEqualTo(State.CANCELLED);
    assertThat(sink.values()).isEmpty();
    assertThat(Jobs.liveThreads()).hasSizeLessThanOrEqualTo(threadsBefore.size());
  }

  @Test
  void metricsCanBeReadWhileTheJobRuns() {
    new Feed().batch(0, 1, 2, 3).into(pipeline).apply("Counted", ParDo.of(new Acting(() -> {})));
    TidemarkResult result = Jobs.start(pipeline);
    result.awaitIdle();
    MetricsFilter rows =
        MetricsFilter.builder()
            .addStep("Counted")
            .addNameFilter(MetricNameFilter.named("test", "rows"))
            .build();
    List<Long> counts = new ArrayList<>();
    for (MetricResult<Long> counter : result.metrics().queryMetrics(rows).getCounters()) {
      counts.addAll(List.of(counter.getAttempted(), counter.getCommitted()));
    }
    assertThat(result.cancel()).isEqualTo(State.CANCELLED);
    assertThat(counts).containsExactly(3L, 3L);
  }

  @Test
  void blockedDoFnsGetMoreThreadsThanThereAreWorkers() {
    CountDownLatch four = new CountDownLatch(4);
    List<Integer> rows = IntStream.range(0, 64).boxed().toList();
    var sink =
        Sink.of(
            pipeline
                .apply(Create.of(rows))
                .apply(Reshuffle.viaRandomKey())
                .apply(ParDo.of(new Acting(() -> Latches.meet(four)))));
    Jobs.run(pipeline);
    assertThat(sink.values()).containsExactlyInAnyOrderElementsOf(rows);
  }

  @Test
  void aBlockedSplitDoesNotStopItsSiblings() {
    CountDownLatch four = new CountDownLatch(4);
    pipeline.apply(Read.from(new Endless(4, () -> Latches.meet(four))));
    TidemarkResult result = Jobs.start(pipeline);
    Latches.await(four);
    assertThat(result.drain()).isEqualTo(State.DRAINED);
  }

  @Test
  void aTimeLimitEndsTheReadOfABusySource() {
    var sink =
        Sink.of(
            pipeline
                .apply(Read.from(new Endless(1, () -> {})).withMaxReadTime(Duration.millis(20)))
                .apply(Count.globally()));
    Jobs.run(pipeline);
    assertThat(sink.values()).singleElement().matches(rows -> rows > 0);
  }
}
