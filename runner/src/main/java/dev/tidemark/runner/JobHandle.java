package dev.tidemark.runner;

import static java.util.Objects.requireNonNull;

import dev.tidemark.runner.engine.Job;
import dev.tidemark.runner.flow.StepFailure;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.metrics.MetricResults;
import org.apache.beam.sdk.state.State;
import org.joda.time.Duration;
import org.jspecify.annotations.Nullable;

/** A running job as Beam's API shows it. It also stops the job when the JVM shuts down. */
final class JobHandle implements TidemarkResult {
  private static final long EXIT_CHECK_MILLIS = 200;

  private final Job job;
  private final Thread shutdownHook = new Thread(this::stopForShutdown, "tidemark-shutdown");

  /** A failed job. Its cause is what the user's code threw, and its message names the step. */
  private static final class Failed extends Pipeline.PipelineExecutionException {
    private static final long serialVersionUID = 1;

    private final String message;

    Failed(Throwable failure) {
      super(failure instanceof StepFailure ? requireNonNull(failure.getCause()) : failure);
      this.message = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
      Arrays.stream(failure.getSuppressed())
          .filter(e -> failure != getCause())
          .forEach(this::addSuppressed);
    }

    @Override
    public String getMessage() {
      return message;
    }
  }

  JobHandle(Job job) {
    this.job = job;
  }

  void start() {
    Runtime.getRuntime().addShutdownHook(shutdownHook);
    try {
      job.start(this::removeHook);
    } catch (RuntimeException e) {
      removeHook();
      throw e;
    }
  }

  private void removeHook() {
    try {
      Runtime.getRuntime().removeShutdownHook(shutdownHook);
    } catch (IllegalStateException e) {
      // The JVM is shutting down, and the hook is what waits for this job.
    }
  }

  private void stopForShutdown() {
    job.stop();
    while (!await(EXIT_CHECK_MILLIS) && !job.exiting()) {
      // A job whose own thread called System.exit can never end.
    }
  }

  @Override
  public State getState() {
    return job.state();
  }

  @Override
  public State cancel() {
    job.cancel();
    await(0);
    return getState();
  }

  @Override
  public State drain() {
    job.drain();
    return waitUntilFinish();
  }

  @Override
  public State stop() {
    job.stop();
    return waitUntilFinish();
  }

  @Override
  public State waitUntilFinish() {
    await(0);
    return outcome();
  }

  /** Returns null, as Beam asks, if the job still runs after {@code duration}. */
  @Override
  public @Nullable State waitUntilFinish(Duration duration) {
    return await(Math.max(0, duration.getMillis())) ? outcome() : null;
  }

  private State outcome() {
    Throwable failure = job.failure();
    if (failure != null) {
      throw new Failed(failure);
    }
    return getState();
  }

  private boolean await(long millis) {
    try {
      return job.await(millis);
    } catch (InterruptedException e) {
      throw interrupted(e);
    }
  }

  @Override
  public void awaitIdle() {
    try {
      job.awaitIdle();
    } catch (InterruptedException e) {
      throw interrupted(e);
    }
    outcome();
  }

  private static RuntimeException interrupted(InterruptedException cause) {
    Thread.currentThread().interrupt();
    return new IllegalStateException("Interrupted while waiting for the job", cause);
  }

  @Override
  public MetricResults metrics() {
    return job.metrics();
  }

  @Override
  public Map<String, Long> droppedRows() {
    return job.droppedRows();
  }
}
