package dev.tidemark.runner.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.runner.TidemarkOptions;
import dev.tidemark.runner.TidemarkResult;
import dev.tidemark.runner.TidemarkRunner;
import dev.tidemark.runner.inspect.BatchReport;
import dev.tidemark.runner.inspect.JobListener;
import dev.tidemark.runner.inspect.ReportRequest;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult.State;
import org.apache.beam.sdk.options.PipelineOptionsFactory;

/** Runs pipelines in tests, straight through or with restarts. */
public final class Jobs {
  private Jobs() {}

  public static Pipeline pipeline(String... args) {
    TidemarkOptions options = PipelineOptionsFactory.fromArgs(args).as(TidemarkOptions.class);
    options.setRunner(TidemarkRunner.class);
    return Pipeline.create(options);
  }

  public static TidemarkOptions options(Pipeline pipeline) {
    return pipeline.getOptions().as(TidemarkOptions.class);
  }

  public static TidemarkResult start(Pipeline pipeline, JobListener... listeners) {
    options(pipeline).setJobListeners(List.of(listeners));
    return (TidemarkResult) pipeline.run();
  }

  public static TidemarkResult run(Pipeline pipeline, JobListener... listeners) {
    TidemarkResult result = start(pipeline, listeners);
    assertThat(result.waitUntilFinish()).isEqualTo(State.DONE);
    return result;
  }

  /**
   * Checkpoints after every batch. After each {@code batches} batches it stops the job and starts
   * it anew from its checkpoint, with another number of workers.
   */
  public static TidemarkResult runWithRestarts(Pipeline pipeline, Path directory, int batches) {
    options(pipeline).setCheckpointDir(directory.toString());
    options(pipeline).setCheckpointInterval("0s");
    for (int run = 0; run < 10_000; run++) {
      options(pipeline).setWorkers(1 + run % 3);
      TidemarkResult result = runFor(pipeline, batches);
      if (result.getState() == State.DONE) {
        assertThat(run).as("restarts").isPositive();
        return result;
      }
      assertThat(result.getState()).isEqualTo(State.STOPPED);
    }
    throw new AssertionError("The job makes no progress between restarts");
  }

  /** Runs a job until it ends, or stops it after so many batches that did something. */
  public static TidemarkResult runFor(Pipeline pipeline, int batches) {
    CompletableFuture<TidemarkResult> handle = new CompletableFuture<>();
    AtomicInteger left = new AtomicInteger(batches);
    JobListener stopper =
        new JobListener() {
          @Override
          public ReportRequest request() {
            return ReportRequest.TOTALS;
          }

          @Override
          public void onBatch(BatchReport report) {
            if (!report.idle() && left.decrementAndGet() == 0) {
              handle.join().stop();
            }
          }
        };
    handle.complete(start(pipeline, stopper));
    handle.join().waitUntilFinish();
    return handle.join();
  }

  /** A listener that keeps every report of a batch that did something. */
  public static JobListener recording(List<BatchReport> reports) {
    return new JobListener() {
      @Override
      public void onBatch(BatchReport report) {
        if (!report.idle()) {
          reports.add(report);
        }
      }
    };
  }

  public static List<String> liveThreads() {
    return Thread.getAllStackTraces().keySet().stream()
        .map(Thread::getName)
        .filter(name -> name.startsWith("tidemark-"))
        .toList();
  }
}
