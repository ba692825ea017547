package dev.tidemark.cli.run;

import dev.tidemark.cli.classpath.ClassPath;
import dev.tidemark.cli.steps.Surroundings.Engine;
import java.nio.file.Path;
import java.util.List;
import org.apache.beam.runners.flink.FlinkPipelineOptions;
import org.apache.beam.sdk.options.PipelineOptions;

/** Sets Flink's options for a job, where the user has not. */
public final class Flink {
  private static final long CHECKPOINT_MILLIS = 1000;
  private static final String CLUSTERS_OWN = "(org\\.apache\\.flink\\.|.*(kryo|objenesis)-\\d).*";

  private Flink() {}

  /**
   * The class path, less what a cluster has itself. Flink always uses its own Kryo, which would not
   * link with a second copy of the Objenesis library.
   */
  public static List<String> jarsToSend() {
    return ClassPath.current().stream()
        .filter(jar -> !jar.getFileName().toString().matches(CLUSTERS_OWN))
        .map(Path::toString)
        .toList();
  }

  static void prepare(PipelineOptions job, Engine engine, boolean stream) {
    FlinkPipelineOptions options = job.as(FlinkPipelineOptions.class);
    // No step of a job changes a row that it was given.
    options.setFasterCopy(true);
    if (engine == Engine.CLUSTER && options.getFilesToStage() == null) {
      options.setFilesToStage(jarsToSend());
    }
    // The exactly-once sinks, and recovery from a lost TaskManager, need checkpoints.
    if (stream && options.getCheckpointingInterval() < 0) {
      options.setCheckpointingInterval(CHECKPOINT_MILLIS);
    }
  }
}
