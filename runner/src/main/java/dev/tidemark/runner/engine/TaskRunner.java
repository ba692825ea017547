package dev.tidemark.runner.engine;

import dev.tidemark.runner.flow.Bundled;
import dev.tidemark.runner.flow.Commit;
import dev.tidemark.runner.flow.JobContext;
import dev.tidemark.runner.flow.Lane;
import dev.tidemark.runner.flow.StepFailure;
import dev.tidemark.runner.plan.Step;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.apache.beam.sdk.metrics.MetricsContainer;
import org.apache.beam.sdk.metrics.MetricsEnvironment;
import org.jspecify.annotations.Nullable;

/** Runs tasks on lanes, and keeps the job's first failure. */
final class TaskRunner {
  private final JobContext job;
  private final WorkerPool pool;
  private final JobMetrics metrics;
  private final Map<Lane, MetricsContainer> containers = new ConcurrentHashMap<>();
  private volatile @Nullable Throwable failure;

  /** Given up when the heap runs out, to leave room for saying so. */
  @SuppressWarnings("unused")
  private volatile byte @Nullable [] reserve = new byte[256 << 10];

  TaskRunner(JobContext job, WorkerPool pool, JobMetrics metrics) {
    this.job = job;
    this.pool = pool;
    this.metrics = metrics;
  }

  /** Runs tasks to the end or to the first failure, and throws in the second case. */
  void run(int count, IntConsumer task, Pace pace) {
    pool.run(
        count,
        index -> {
          try {
            job.checkRunning();
            task.accept(index);
          } catch (RuntimeException | Error e) {
            abort(e);
          }
        },
        pace);
    job.checkRunning();
  }

  /** Runs one task on the current worker, as part of {@code step}. */
  void onLane(Lane lane, Step step, Commit task) {
    Worker worker = (Worker) Thread.currentThread();
    MetricsEnvironment.setCurrentContainer(containers.computeIfAbsent(lane, metrics::containerFor));
    lane.enter(step.id());
    worker.lane = lane;
    try {
      task.run();
      lane.endTask();
    } catch (Exception | Error e) {
      reserve = null;
      throw lane.fail(step, e);
    } finally {
      synchronized (worker.assignment) {
        worker.lane = null;
      }
    }
    lane.throwIfFailed();
  }

  /** Tears a lane's DoFns down, every one of them whatever any throws. */
  void teardown(Lane lane, Consumer<Throwable> onFailure) {
    MetricsEnvironment.setCurrentContainer(containers.computeIfAbsent(lane, metrics::containerFor));
    for (Bundled fn : lane.bundled()) {
      try {
        fn.teardown();
      } catch (StepFailure e) {
        onFailure.accept(e);
      }
    }
  }

  /** Stops the job's tasks. With no cause, or after an earlier call, nothing is blamed. */
  synchronized void abort(@Nullable Throwable cause) {
    reserve = null;
    if (!job.aborted) {
      failure = cause;
      job.aborted = true;
      pool.interrupt();
    }
  }

  @Nullable Throwable failure() {
    return failure;
  }

  boolean blocked() {
    Phase phase = pool.phase();
    return phase != null && phase.blocked;
  }
}
