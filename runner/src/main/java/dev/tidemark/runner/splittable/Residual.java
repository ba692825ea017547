package dev.tidemark.runner.splittable;

import dev.tidemark.runner.flow.Envelope;
import dev.tidemark.runner.flow.Metadata;
import org.jspecify.annotations.Nullable;

/**
 * What is left to do of one element.
 *
 * @param hold no output of it will bear an earlier time
 * @param resumeAt the job's uptime before which it is not to run
 * @param truncated whether a drain has cut it down already
 */
record Residual(
    @Nullable Object element,
    long timestamp,
    Envelope envelope,
    Object restriction,
    @Nullable Object estimatorState,
    long hold,
    long resumeAt,
    boolean started,
    boolean truncated) {

  Residual with(Object next, @Nullable Object state, long nextHold, long nextResumeAt) {
    return new Residual(
        element, timestamp, envelope, next, state, nextHold, nextResumeAt, true, truncated);
  }

  Residual truncatedTo(Object next) {
    Envelope drained = envelope.with(envelope.pane(), Metadata.DRAINED);
    return new Residual(element, timestamp, drained, next, estimatorState, hold, 0, started, true);
  }
}
