package dev.tidemark.runner.engine;

import dev.tidemark.runner.checkpoint.Checkpointer;
import dev.tidemark.runner.flow.Commit;
import dev.tidemark.runner.flow.JobContext;
import dev.tidemark.runner.flow.Times;
import dev.tidemark.runner.inspect.CheckpointReport;
import dev.tidemark.runner.inspect.JobListener;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.beam.sdk.PipelineResult;
import org.jspecify.annotations.Nullable;

/**
 * A job is a sequence of batches. In each, every stage runs once, in order, and what it emits
 * reaches later stages in the same batch. Between two batches no task runs and no row is in
 * transit: that is where checkpoints are cut, views look, and drain and stop take effect.
 *
 * <p>The price of that quiet point is that a slow task delays its batch.
 */
final class BatchLoop {
  /** Under a backlog, bundles end and sources are acknowledged this often. */
  private static final long SETTLE_MILLIS = 100;

  private final JobContext job;
  private final Stages stages;
  private final Reporter reporter;
  private final HeapWatch heap;
  private final Controls controls;
  private final Naps naps;
  private final JobSettings settings;
  private final @Nullable Checkpointer checkpointer;
  private long batch;
  private long settledAt;
  private long cutAt = System.nanoTime();

  /** Whether anything has happened that no checkpoint holds. */
  private boolean unsaved;

  BatchLoop(
      JobContext job,
      Stages stages,
      Reporter reporter,
      Controls controls,
      Naps naps,
      JobSettings settings,
      @Nullable Checkpointer checkpointer) {
    this.job = job;
    this.stages = stages;
    this.reporter = reporter;
    this.heap = new HeapWatch(stages.inOrder());
    this.controls = controls;
    this.naps = naps;
    this.settings = settings;
    this.checkpointer = checkpointer;
  }

  /** Runs batches until the job ends or is stopped. */
  PipelineResult.State run(long firstBatch) throws Exception {
    batch = firstBatch;
    while (!finished()) {
      job.checkRunning();
      job.draining = controls.draining();
      if (checkpointer != null && controls.stopping()) {
        return stop(checkpointer);
      }
      long ticket = controls.beginBatch();
      completeCheckpoint(false);
      boolean worked = runBatch(checkpointIsDue());
      if (checkpointer != null && job.closing && unsaved && !finished()) {
        cut(checkpointer);
      }
      rest(worked, ticket);
    }
    return finish();
  }

  private boolean runBatch(boolean closing) throws Exception {
    job.batchTime = job.now();
    job.closing = closing;
    job.settling = closing || job.uptime - settledAt >= SETTLE_MILLIS;
    settledAt = job.settling ? job.uptime : settledAt;
    job.backlog = false;
    job.boundedLeft = false;
    stages.throttle();
    reporter.beforeBatch();
    boolean worked = false;
    boolean moved = false;
    for (StageRunner stage : stages.inOrder()) {
      long before = stage.outputWatermark();
      worked |= stage.run();
      moved |= stage.outputWatermark() != before;
    }
    job.boundedLeftBefore = job.boundedLeft;
    boolean idle = !worked && !moved;
    reporter.afterBatch(batch, idle);
    batch += idle ? 0 : 1;
    unsaved |= !idle || job.hasCommits();
    if (checkpointer == null && (job.settling || !job.backlog)) {
      runCommits();
    }
    if (job.settling && worked) {
      heap.check();
    }
    return worked;
  }

  private void runCommits() throws Exception {
    for (Commit commit : job.takeCommits()) {
      commit.run();
    }
  }

  private void rest(boolean worked, long ticket) {
    if (worked || job.backlog) {
      naps.reset();
    } else if (!finished()) {
      controls.wasIdle(ticket);
      naps.take();
    }
  }

  private boolean finished() {
    for (StageRunner stage : stages.inOrder()) {
      if (stage.outputWatermark() < Times.END) {
        return false;
      }
    }
    return true;
  }

  private boolean checkpointIsDue() throws Exception {
    if (checkpointer == null) {
      return false;
    }
    if (settings.checkpointMillis() == 0) {
      completeCheckpoint(true);
    }
    long waited = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - cutAt);
    // Rows that wait at the end of their input have nothing more to wait for.
    return !checkpointer.busy()
        && (waited >= settings.checkpointMillis()
            || waiting().anyMatch(stage -> stage.inputWatermark() == Times.END));
  }

  private Stream<StageRunner> waiting() {
    return stages.inOrder().stream().filter(stage -> stage.operator().awaitsCheckpoint());
  }

  private void cut(Checkpointer to) {
    settings.listeners().forEach(JobListener::beforeCheckpoint);
    to.cut(batch, finished());
    cutAt = System.nanoTime();
    unsaved = false;
  }

  private void completeCheckpoint(boolean wait) throws Exception {
    CheckpointReport report = checkpointer == null ? null : checkpointer.complete(wait);
    if (report != null) {
      settings.listeners().forEach(listener -> listener.onCheckpoint(report));
    }
  }

  /** Reads no more, but lets the rows that wait for a checkpoint through, one gate a round. */
  private PipelineResult.State stop(Checkpointer to) throws Exception {
    job.paused = true;
    int rounds = stages.inOrder().size();
    do {
      completeCheckpoint(true);
      runBatch(true);
      cut(to);
    } while (waiting().findAny().isPresent() && rounds-- > 0);
    completeCheckpoint(true);
    return finished() ? PipelineResult.State.DONE : PipelineResult.State.STOPPED;
  }

  private PipelineResult.State finish() throws Exception {
    completeCheckpoint(true);
    if (checkpointer == null) {
      runCommits();
    } else if (!checkpointer.finished()) {
      cut(checkpointer);
      completeCheckpoint(true);
    }
    return job.draining ? PipelineResult.State.DRAINED : PipelineResult.State.DONE;
  }
}
