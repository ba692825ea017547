package dev.tidemark.dstream;

import dev.tidemark.dstream.internal.flow.Job;
import dev.tidemark.dstream.internal.source.Schedule;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs one job and stops it. A thread of its own waits, because some runners' {@code run} does. */
final class Execution {
  private static final Logger LOG = LoggerFactory.getLogger(JavaStreamingContext.class);

  private final Job job;
  private final PipelineOptions options;
  private final CountDownLatch ended = new CountDownLatch(1);
  private final AtomicBoolean failureReported = new AtomicBoolean();
  private final Thread waiter = new Thread(this::runToEnd, "tidemark-dstream");
  private volatile @Nullable PipelineResult result;
  private volatile @Nullable RuntimeException failure;
  private boolean onTidemark;
  private boolean onCluster;
  private boolean checkpointed;

  Execution(Job job) {
    this.job = job;
    options = job.pipeline().getOptions();
  }

  void start() {
    onTidemark = Runners.isTidemark(options);
    String directory = options.as(Runners.CheckpointOptions.class).getCheckpointDir();
    checkpointed = Runners.isCheckpointed(options);
    if (directory != null && !onTidemark) {
      LOG.warn(
          "checkpoint({}) has no effect on {}; set that runner's own checkpoint options",
          directory,
          options.getRunner().getSimpleName());
    }
    job.build(checkpointed);
    long batches = options.as(DStreamOptions.class).getStopAfterBatches();
    job.begin(batches, !onTidemark);
    onCluster = Runners.isFlinkCluster(options);
    if (onTidemark || Runners.detach(options, onCluster && batches == 0)) {
      try {
        result = job.pipeline().run();
      } catch (RuntimeException e) {
        end();
        throw e;
      }
    }
    waiter.start();
  }

  private void runToEnd() {
    try {
      PipelineResult running = result == null ? job.pipeline().run() : result;
      result = running;
      if (running.waitUntilFinish() == PipelineResult.State.FAILED) {
        failure = new IllegalStateException("the job failed; see the runner's log");
      }
    } catch (RuntimeException e) {
      failure = e;
    } catch (Error e) {
      failure = new IllegalStateException("the job failed: " + e, e);
    } finally {
      end();
    }
  }

  /** Returns once the sources are open, so that a file made afterwards counts as new. */
  void awaitSources() {
    if (onTidemark && job.inputs().allFollowClock()) {
      job.schedule().get().underway().join();
    }
  }

  boolean hasEnded() {
    return ended.getCount() == 0;
  }

  /** Lets go of everyone who waits. */
  void end() {
    ended.countDown();
    job.schedule().get().underway().complete(null);
  }

  /** Waits for the end, and throws what the job failed with. */
  boolean await(long millis) throws InterruptedException {
    boolean over = ended.await(millis, TimeUnit.MILLISECONDS);
    RuntimeException thrown = failure;
    if (thrown != null) {
      failureReported.set(true);
      throw thrown;
    }
    return over;
  }

  /** Stops the job and waits for it. Throws a failure that nobody has been told of. */
  void stop(boolean gracefully) {
    try {
      if (!hasEnded()) {
        requestStop(gracefully);
      }
      ended.await();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    RuntimeException thrown = failure;
    if (thrown != null && !failureReported.getAndSet(true)) {
      throw thrown;
    }
  }

  private void requestStop(boolean gracefully) throws IOException {
    Schedule schedule = job.schedule().get();
    PipelineResult running = result;
    if (running != null && !gracefully) {
      running.cancel();
      return;
    }
    schedule.stop(checkpointed);
    boolean sourcesWillEnd = job.inputs().allFollowClock();
    if (running != null && onTidemark) {
      if (checkpointed && sourcesWillEnd) {
        Runners.callTidemark(running, "awaitIdle");
      }
      if (checkpointed || !sourcesWillEnd) {
        Runners.callTidemark(running, "stop");
      }
    } else if (!sourcesWillEnd || onCluster) {
      if (running == null) {
        failureReported.set(true);
        waiter.interrupt();
      } else {
        running.cancel();
      }
    }
  }
}
