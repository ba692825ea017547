package dev.tidemark.runner.engine;

import dev.tidemark.runner.checkpoint.Checkpointer;
import dev.tidemark.runner.exchange.SpillSpace;
import dev.tidemark.runner.flow.CheckpointException;
import dev.tidemark.runner.flow.JobContext;
import dev.tidemark.runner.flow.Lane;
import dev.tidemark.runner.flow.Probe;
import dev.tidemark.runner.flow.StepFailure;
import dev.tidemark.runner.inspect.JobListener;
import dev.tidemark.runner.plan.Plan;
import dev.tidemark.runner.plan.Work;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.apache.beam.sdk.PipelineResult.State;
import org.apache.beam.sdk.metrics.MetricResults;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One run of a plan, from building its stages to the end of its last thread. */
public final class Job {
  private static final Logger LOG = LoggerFactory.getLogger(Job.class);

  private final Plan plan;
  private final JobSettings settings;
  private final JobContext context;
  private final Worker thread = new Worker("tidemark-job", self -> run());
  private final Controls controls = new Controls(thread);
  private final JobMetrics metrics;
  private final SpillSpace space;
  private final WorkerPool pool;
  private final Monitor monitor;
  private final TaskRunner tasks;
  private final Stages stages;
  private final Reporter reporter;
  private @Nullable Checkpointer checkpointer;
  private long firstBatch;
  private Runnable atEnd = () -> {};
  private volatile State state = State.RUNNING;
  private volatile @Nullable Throwable failure;
  private volatile boolean awaited;

  /** Builds the stages, or refuses a step by name. Nothing runs yet. */
  public Job(Plan plan, JobSettings settings) {
    this.plan = plan;
    this.settings = settings;
    boolean scripted = plan.steps().stream().anyMatch(step -> step.work() instanceof Work.Script);
    Path directory = settings.checkpointDirectory();
    context =
        new JobContext(
            settings.options(),
            new JobContext.Settings(
                settings.workers(), settings.adaptive(), directory != null, scripted),
            settings.clock(),
            plan);
    metrics = new JobMetrics(plan);
    space = new SpillSpace(settings.spillBytes(), directory);
    pool = new WorkerPool(settings.workers(), thread);
    monitor = new Monitor(context, pool);
    tasks = new TaskRunner(context, pool, metrics);
    stages = new Stages(plan, context, space, tasks);
    reporter = new Reporter(plan, stages, context, monitor, settings.listeners());
  }

  /**
   * Resumes from the checkpoint if there is one, or throws why not, and starts the job's threads.
   */
  public void start(Runnable atEnd) {
    Path directory = settings.checkpointDirectory();
    try {
      if (directory != null) {
        checkpointer = new Checkpointer(directory, context, space);
        firstBatch = checkpointer.resume(stages.inOrder());
      }
      reporter.start(firstBatch);
    } catch (Exception e) {
      closeFiles(e::addSuppressed);
      settings.listeners().forEach(listener -> guard(() -> listener.onEnd(State.FAILED, e)));
      throw e instanceof RuntimeException unchecked
          ? unchecked
          : new CheckpointException("Cannot resume from " + directory + ": " + e, e);
    }
    this.atEnd = atEnd;
    thread.setDaemon(false);
    thread.start();
  }

  private void run() {
    State end = State.CANCELLED;
    monitor.start();
    try {
      end =
          new BatchLoop(
                  context, stages, reporter, controls, new Naps(monitor), settings, checkpointer)
              .run(firstBatch);
    } catch (Exception | Error e) {
      tasks.abort(e);
      failure = explained(tasks.failure());
    }
    try {
      cleanUp();
      end = failure == null ? end : State.FAILED;
      for (JobListener listener : settings.listeners()) {
        State told = end;
        guard(() -> listener.onEnd(told, failure));
      }
    } finally {
      if (failure != null && !awaited) {
        LOG.error("The job failed", failure);
      }
      state = failure == null ? end : State.FAILED;
      controls.wasIdle(Long.MAX_VALUE);
      atEnd.run();
    }
  }

  private @Nullable Throwable explained(@Nullable Throwable thrown) {
    Throwable cause = thrown instanceof StepFailure ? thrown.getCause() : thrown;
    boolean stateful = stages.inOrder().stream().anyMatch(stage -> stage.step().stateful());
    return cause instanceof OutOfMemoryError && stateful
        ? new HeapWatch(stages.inOrder()).explain(cause)
        : thrown;
  }

  private void cleanUp() {
    Thread.interrupted();
    pool.close();
    monitor.close();
    for (StageRunner stage : stages.inOrder()) {
      for (Lane lane : stage.lanes()) {
        tasks.teardown(lane, this::fail);
      }
      guard(
          () ->
              tasks.onLane(
                  new Lane(context, stage.step(), stages), stage.step(), stage.operator()::close));
    }
    closeFiles(this::fail);
  }

  private void closeFiles(Consumer<Throwable> onFailure) {
    try (Checkpointer unused = checkpointer) {
      space.close();
    } catch (IOException e) {
      onFailure.accept(e);
    }
  }

  private void guard(Runnable action) {
    try {
      action.run();
    } catch (RuntimeException | Error e) {
      fail(e);
    }
  }

  /** What goes wrong as the job ends fails it, unless something else did first. */
  private void fail(Throwable thrown) {
    Throwable first = failure;
    if (first == null) {
      failure = thrown;
    } else if (first != thrown) {
      first.addSuppressed(thrown);
    }
  }

  public State state() {
    return state == State.RUNNING && controls.draining() ? State.DRAINING : state;
  }

  /** Why the job failed: a {@link StepFailure} if a step threw. */
  public @Nullable Throwable failure() {
    return failure;
  }

  /** Waits for the job's last thread to end; 0 is for ever. Returns whether it has. */
  public boolean await(long millis) throws InterruptedException {
    awaited = true;
    if (!isOwnThread()) {
      thread.join(millis);
    }
    return !thread.isAlive();
  }

  /** A listener or a DoFn may ask the job to end, but cannot wait for that. */
  private boolean isOwnThread() {
    return Thread.currentThread() instanceof Worker worker && pool.threads().contains(worker);
  }

  /** Whether user code on one of the job's threads has called {@code System.exit}. */
  public boolean exiting() {
    return pool.threads().stream()
        .flatMap(worker -> Arrays.stream(worker.getStackTrace()))
        .anyMatch(frame -> frame.getClassName().equals("java.lang.Shutdown"));
  }

  public void cancel() {
    tasks.abort(null);
    LockSupport.unpark(thread);
  }

  public void drain() {
    controls.drain();
  }

  /** Ends the job in the way that loses least. */
  public void stop() {
    if (settings.checkpointDirectory() != null) {
      controls.stop();
    } else if (plan.bounded()) {
      cancel();
    } else {
      drain();
    }
  }

  public void awaitIdle() throws InterruptedException {
    controls.awaitIdle();
  }

  public MetricResults metrics() {
    return metrics;
  }

  public Map<String, Long> droppedRows() {
    Map<String, Long> dropped = new LinkedHashMap<>();
    for (Probe probe : context.probes()) {
      if (probe.dropped.sum() > 0) {
        dropped.merge(probe.step.label(), probe.dropped.sum(), Long::sum);
      }
    }
    return dropped;
  }
}
