package dev.tidemark.bench.beam;

import dev.tidemark.bench.workload.Job;
import dev.tidemark.bench.workload.Settings;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;

/** Runs a job on the runner that {@code --runner} names. */
public final class BeamJobs {
  private BeamJobs() {}

  public static void main(String[] arguments) {
    Job.execute(arguments, settings -> build(settings, options(settings)).run().waitUntilFinish());
  }

  public static PipelineOptions options(Settings settings) {
    return PipelineOptionsFactory.fromArgs(settings.engineOptions()).create();
  }

  public static Pipeline build(Settings settings, PipelineOptions options) {
    Pipeline pipeline = Pipeline.create(options);
    switch (settings.text("job")) {
      case "sum" -> StreamJobs.sum(pipeline, settings);
      case "median" -> StreamJobs.median(pipeline, settings);
      case "join" -> StreamJobs.join(pipeline, settings);
      case "timers" -> StreamJobs.timers(pipeline, settings);
      case "words" -> FileJobs.countWords(pipeline, settings);
      case "group" -> FileJobs.group(pipeline, settings);
      case "combine" -> FileJobs.combine(pipeline, settings);
      default -> throw settings.unknown("job");
    }
    return pipeline;
  }
}
