package dev.tidemark.cli.run;

import dev.tidemark.cli.classpath.ClassPath;
import dev.tidemark.cli.classpath.OptionalPart;
import dev.tidemark.cli.expression.Types;
import dev.tidemark.cli.job.Mistake;
import dev.tidemark.cli.job.Setting;
import dev.tidemark.cli.steps.Plan;
import dev.tidemark.cli.steps.Surroundings;
import dev.tidemark.cli.steps.Surroundings.Engine;
import dev.tidemark.cli.steps.Surroundings.Stdout;
import dev.tidemark.runner.TidemarkOptions;
import dev.tidemark.runner.checkpoint.CheckpointSummary;
import dev.tidemark.runner.inspect.JobListener;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;

/** A job that has been checked and built, and is ready to run. */
public final class Job {
  private final long started = System.nanoTime();
  private final JobOptions given;
  private final TidemarkOptions options;
  private final Surroundings surroundings;
  private final Plan plan;

  /**
   * Builds a job, or throws the first {@link Mistake} in it. No output is touched.
   *
   * @param name what the views and Flink call it, unless it has a jobName option
   * @param flags options from the command line, which win over the job's own
   */
  public Job(String name, Setting job, Setting flags) {
    Setting steps = job.allow("pipeline", "options").get("pipeline");
    List<Setting> layers = new ArrayList<>(job.find("options").stream().toList());
    layers.add(flags);
    given = new JobOptions(layers);
    given.checkAgainstRunner();

    Set<OptionalPart> parts = Plan.partsFor(steps);
    parts.addAll(given.parts());
    ClassPath.require(parts);
    if (!Plan.hasUsersDoFn(steps)) {
      given.narrowRegistry();
    }
    options = given.toBeam();
    if (given.find("jobName").isEmpty()) {
      options.setJobName(name);
    }
    surroundings = surroundings(given, options);
    plan = Plan.build(steps, Pipeline.create(options), surroundings);
    given.lateOutput().ifPresent(plan::writes);
  }

  /** Prints the columns of each step's output. */
  public void describe(PrintStream out) {
    plan.schemas().forEach((step, schema) -> out.println(step + ": " + Types.describe(schema)));
  }

  /** Runs the job to its end, prints the summary, and returns the final state. */
  public PipelineResult.State run() {
    if (plan.isPaced() && given.find("adaptiveBatches").isEmpty()) {
      options.setAdaptiveBatches(false);
    }
    List<JobListener> listeners = new ArrayList<>();
    given
        .lateOutput()
        .ifPresent(
            file -> listeners.add(new LateOutput(file.parse(Path::of), surroundings.resuming())));
    LastingDashboard dashboard = null;
    if (options.getDashboardPort() != null && Terminal.isStderr()) {
      dashboard = new LastingDashboard(options);
      listeners.add(dashboard.listener());
    }
    options.setJobListeners(listeners);

    PipelineResult result = start();
    PipelineResult.State state;
    try (Progress unused =
        Progress.watch(result, options.getExplain() == null ? plan.inputBytes() : 0)) {
      state = result.waitUntilFinish();
    }
    Duration took = Duration.ofNanos(System.nanoTime() - started);
    System.err.println(Summary.of(result, state, plan.countsResults(), took));
    if (dashboard != null) {
      dashboard.serveUntilSignal();
    }
    return state;
  }

  private PipelineResult start() {
    if (surroundings.engine() != Engine.TIDEMARK) {
      return given.isFlink() ? Flink.run(plan, surroundings.engine()) : plan.pipeline().run();
    }
    Shutdown.waitForCommand();
    try {
      return plan.pipeline().run();
    } catch (IllegalArgumentException refused) {
      throw new Mistake(String.valueOf(refused.getMessage()), refused);
    }
  }

  private static Surroundings surroundings(JobOptions given, TidemarkOptions options) {
    String directory = options.getCheckpointDir();
    Stdout stdout = Terminal.isStdout() ? Stdout.TERMINAL : Stdout.PROGRAM;
    return new Surroundings(
        given.engine(),
        directory != null || given.engine() == Engine.CLUSTER,
        directory != null && CheckpointSummary.exists(Path.of(directory)),
        given.lateOutput().isPresent(),
        options.getExplain() != null && options.getExplainFile() == null ? Stdout.TAKEN : stdout);
  }
}
