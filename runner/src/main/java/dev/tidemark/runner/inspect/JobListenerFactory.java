package dev.tidemark.runner.inspect;

import java.util.Optional;

/** A view that pipeline options switch on. Implementations are found by ServiceLoader. */
public interface JobListenerFactory {
  /** Returns the view for one job, or nothing if the options do not ask for it. */
  Optional<JobListener> create(ViewOptions options);
}
