package dev.tidemark.runner.engine;

import dev.tidemark.runner.inspect.JobListener;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/**
 * How to run a job.
 *
 * @param checkpointDirectory null for no checkpoints
 * @param spillBytes the memory that rows in transit and bounded grouping may take before they spill
 */
public record JobSettings(
    PipelineOptions options,
    int workers,
    boolean adaptive,
    @Nullable Path checkpointDirectory,
    long checkpointMillis,
    long spillBytes,
    InstantSource clock,
    List<JobListener> listeners) {}
