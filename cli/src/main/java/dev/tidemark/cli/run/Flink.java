package dev.tidemark.cli.run;

import dev.tidemark.cli.classpath.ClassPath;
import dev.tidemark.cli.job.JobFailure;
import dev.tidemark.cli.steps.Plan;
import dev.tidemark.cli.steps.Surroundings.Engine;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.List;
import org.apache.beam.runners.flink.FlinkPipelineOptions;
import org.apache.beam.sdk.PipelineResult;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Runs a job on Flink, with the options that it needs where the user has set none. */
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

  static PipelineResult run(Plan plan, Engine engine) {
    FlinkPipelineOptions options = plan.pipeline().getOptions().as(FlinkPipelineOptions.class);
    prepare(options, plan, engine);
    try {
      return plan.pipeline().run();
    } catch (RuntimeException e) {
      // Only a failure to submit has this class as its cause: the cluster's own come serialized.
      Throwable root = ExceptionUtils.getRootCause(e);
      if (engine == Engine.CLUSTER
          && (root instanceof ConnectException || root instanceof UnknownHostException)) {
        throw new JobFailure(
            "cannot reach Flink at " + options.getFlinkMaster() + ": " + root.getMessage(), e);
      }
      throw e;
    }
  }

  private static void prepare(FlinkPipelineOptions options, Plan plan, Engine engine) {
    // No step of a job changes a row that it was given.
    options.setFasterCopy(true);
    if (engine == Engine.CLUSTER && options.getFilesToStage() == null) {
      options.setFilesToStage(jarsToSend());
    }
    // The exactly-once sinks, and recovery from a lost TaskManager, need checkpoints.
    if (plan.isUnbounded() && options.getCheckpointingInterval() < 0) {
      options.setCheckpointingInterval(CHECKPOINT_MILLIS);
    }
    // With checkpoints Beam keeps ended sources open, so a replay or a closed pipe would never end.
    if ((!plan.isLive() || engine != Engine.CLUSTER)
        && options.getShutdownSourcesAfterIdleMs() < 0) {
      options.setShutdownSourcesAfterIdleMs(0L);
      options.setEnableStableInputDrain(true);
    }
  }
}
