package dev.tidemark.runner.inspect;

import org.apache.beam.sdk.PipelineResult;
import org.jspecify.annotations.Nullable;

/**
 * Watches a job. Every call comes from the job's own thread between two batches, so a slow listener
 * slows the job, and one that throws fails it. A listener never changes results.
 */
public interface JobListener {
  /** Called once, first, with a way to list state only when the listener has a use for it. */
  default void onInspect(Inspector inspector) {}

  /** Called once, before the first batch. */
  default void onStart(JobGraph graph) {}

  /** Asked before each batch: how much that batch's report should hold. */
  default ReportRequest request() {
    return ReportRequest.EVERYTHING;
  }

  /** Called after each batch, idle ones too. */
  default void onBatch(BatchReport report) {}

  /** Called before a checkpoint is cut: make durable whatever must not be lost on a restart. */
  default void beforeCheckpoint() {}

  /** Called once a checkpoint is durable. */
  default void onCheckpoint(CheckpointReport report) {}

  /** Called once, last, with the job's final state. */
  default void onEnd(PipelineResult.State state, @Nullable Throwable failure) {}
}
