package dev.tidemark.runner.inspect;

/**
 * Lists a job's state on demand. Call it from a listener's {@code onBatch} or {@code onEnd} only.
 */
@FunctionalInterface
public interface Inspector {
  /** A report of the job as it stands, with no panes, drops, merges or arrivals. */
  BatchReport look(ReportRequest request);
}
