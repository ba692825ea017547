package dev.tidemark.runner.inspect;

import org.joda.time.Instant;

/**
 * A checkpoint that has become durable.
 *
 * @param batch the first batch that it does not hold
 * @param bytes what it added to the directory
 * @param pauseMillis how long the job stood still to encode it
 * @param writeMillis how long writing and syncing took, beside the running job
 */
public record CheckpointReport(
    long id, long batch, Instant time, long bytes, long pauseMillis, long writeMillis) {}
