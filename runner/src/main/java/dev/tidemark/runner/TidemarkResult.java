package dev.tidemark.runner;

import java.util.Map;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.state.State;

/**
 * The handle on a job. If the job fails, {@code waitUntilFinish} throws a {@code
 * PipelineExecutionException} whose cause is the user's own exception.
 */
public interface TidemarkResult extends PipelineResult {
  /**
   * Ends unbounded input here, closes every window, writes the results and waits for the end:
   * {@code DRAINED}.
   */
  @Override
  State drain();

  /**
   * Stops without losing anything, and waits for the end. With a checkpoint directory the job takes
   * a checkpoint to resume from and is {@code STOPPED}. Without one an unbounded job drains and a
   * bounded job is cancelled. The JVM's shutdown, as on SIGINT or SIGTERM, does the same.
   */
  State stop();

  @Override
  State cancel();

  /** Late rows dropped so far, one for each window missed, by the label of the step. */
  Map<String, Long> droppedRows();

  /** Waits until a batch that began after this call finds nothing to do, or the job ends. */
  void awaitIdle();
}
