package dev.tidemark.runner;

import dev.tidemark.runner.engine.Job;
import dev.tidemark.runner.engine.JobSettings;
import dev.tidemark.runner.inspect.JobListener;
import dev.tidemark.runner.inspect.JobListenerFactory;
import dev.tidemark.runner.plan.Plan;
import dev.tidemark.runner.translate.Translator;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineRunner;
import org.apache.beam.sdk.metrics.MetricsEnvironment;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PBegin;
import org.jspecify.annotations.Nullable;

/** Runs Beam pipelines in this JVM. Choose it with {@code --runner=TidemarkRunner}. */
public final class TidemarkRunner extends PipelineRunner<TidemarkResult> {
  private static final Pattern INTERVAL = Pattern.compile("(\\d{1,9})(ms|s|m|h)");
  private static final int MOST_WORKERS = 1024;

  private final TidemarkOptions options;

  private TidemarkRunner(TidemarkOptions options) {
    this.options = options;
  }

  /** Beam calls this to make the runner. */
  public static TidemarkRunner fromOptions(PipelineOptions options) {
    return new TidemarkRunner(options.as(TidemarkOptions.class));
  }

  /** Starts the job and returns. Only under Beam's test harness does it wait for the end. */
  @Override
  public TidemarkResult run(Pipeline pipeline) {
    MetricsEnvironment.setMetricsSupported(true);
    Plan plan = Translator.translate(pipeline, options.getCheckpointDir() != null);
    JobHandle handle = new JobHandle(new Job(plan, settings(pipeline)));
    handle.start();
    if (isTest(pipeline)) {
      try {
        handle.waitUntilFinish();
      } finally {
        Thread.interrupted();
        handle.cancel();
      }
    }
    return handle;
  }

  /** Runs the transform with this runner's options, where Beam would take the default ones. */
  @Override
  public TidemarkResult run(PTransform<PBegin, ?> transform) {
    return run(transform, options);
  }

  /** TestPipeline goes by name, because the class needs JUnit to load. */
  private static boolean isTest(Pipeline pipeline) {
    return pipeline.getClass().getName().startsWith("org.apache.beam.sdk.testing.TestPipeline")
        || System.getProperty("beamTestPipelineOptions") != null;
  }

  private JobSettings settings(Pipeline pipeline) {
    int workers = options.getWorkers();
    if (workers < 0 || workers > MOST_WORKERS) {
      throw new IllegalArgumentException(
          "--workers must be from 1 to "
              + MOST_WORKERS
              + ", or 0 for one a core, but is "
              + workers);
    }
    String directory = options.getCheckpointDir();
    // A TestPipeline passes its options through JSON, which leaves out those that are objects.
    TidemarkOptions original = pipeline.getOptions().as(TidemarkOptions.class);
    InstantSource clock = either(options.getProcessingClock(), original.getProcessingClock());
    List<JobListener> given = either(options.getJobListeners(), original.getJobListeners());
    long checkpointMillis = millis(options.getCheckpointInterval());
    List<JobListener> listeners = new ArrayList<>(given == null ? List.of() : given);
    for (JobListenerFactory view :
        ServiceLoader.load(JobListenerFactory.class, TidemarkRunner.class.getClassLoader())) {
      view.create(options).ifPresent(listeners::add);
    }
    long spillBytes = options.getSpillBytes();
    return new JobSettings(
        options,
        workers == 0 ? Runtime.getRuntime().availableProcessors() : workers,
        options.getAdaptiveBatches(),
        directory == null ? null : Path.of(directory),
        checkpointMillis,
        spillBytes > 0 ? spillBytes : Runtime.getRuntime().maxMemory() / 4,
        clock == null ? InstantSource.system() : clock,
        listeners);
  }

  private static <T> @Nullable T either(@Nullable T first, @Nullable T second) {
    return first == null ? second : first;
  }

  private static long millis(String interval) {
    Matcher parts = INTERVAL.matcher(interval);
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          "--checkpointInterval must be a number and a unit, such as 500ms, 1s or 2m, but is '"
              + interval
              + "'");
    }
    long unit =
        switch (parts.group(2)) {
          case "ms" -> 1;
          case "s" -> 1000;
          case "m" -> 60_000;
          default -> 3_600_000;
        };
    return Long.parseLong(parts.group(1)) * unit;
  }
}
