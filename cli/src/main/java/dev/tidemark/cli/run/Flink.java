package dev.tidemark.cli.run;

import dev.tidemark.cli.classpath.ClassPath;
import dev.tidemark.cli.steps.Surroundings.Engine;
import java.nio.file.Path;
import org.apache.beam.runners.flink.FlinkPipelineOptions;
import org.apache.beam.sdk.options.PipelineOptions;

/** Sets Flink's options for a job, where the user has not. */
final class Flink {
  private static final long CHECKPOINT_MILLIS = 1000;

  private Flink() {}

  static void prepare(PipelineOptions job, Engine engine, boolean stream) {
    FlinkPipelineOptions options = job.as(FlinkPipelineOptions.class);
    // No step of a job changes a row that it was given.
    options.setFasterCopy(true);
    if (engine == Engine.CLUSTER && options.getFilesToStage() == null) {
      options.setFilesToStage(
          ClassPath.current().stream()
              .filter(jar -> !jar.getFileName().toString().startsWith("org.apache.flink."))
              .map(Path::toString)
              .toList());
    }
    // The exactly-once sinks, and recovery from a lost TaskManager, need checkpoints.
    if (stream && options.getCheckpointingInterval() < 0) {
      options.setCheckpointingInterval(CHECKPOINT_MILLIS);
    }
  }
}
