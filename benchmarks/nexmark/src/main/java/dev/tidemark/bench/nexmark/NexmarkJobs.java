package dev.tidemark.bench.nexmark;

import dev.tidemark.bench.workload.Digest;
import dev.tidemark.bench.workload.Job;
import dev.tidemark.bench.workload.Report;
import dev.tidemark.bench.workload.Settings;
import java.util.List;
import org.apache.beam.sdk.nexmark.NexmarkConfiguration;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.options.StreamingOptions;

/** Times queries one after another in one process, after a small one that loads the runner. */
public final class NexmarkJobs {
  private static final long WARM_UP_EVENTS = 10_000;

  private NexmarkJobs() {}

  public static void main(String[] arguments) {
    Job.execute(arguments, NexmarkJobs::run);
  }

  private static void run(Settings settings) {
    boolean streaming = settings.text("mode").equals("streaming");
    new QueryRun(Query.Q5, configuration(WARM_UP_EVENTS), streaming)
        .run(options(settings, streaming), (row, time) -> {});
    List<String> streamed = List.of(settings.text("streamed", "").split(",", -1));
    for (String name : settings.text("queries").split(",", -1)) {
      long start = System.nanoTime();
      new QueryRun(Query.named(name), configuration(settings.number("events")), streaming)
          .run(
              options(settings, streaming || streamed.contains(name)),
              (row, time) -> Digest.add(row, time, 0));
      Report.secondsSince(name, start);
      Report.result(name + "." + Report.RESULT, Digest.take());
    }
  }

  /** Nexmark's defaults. */
  static NexmarkConfiguration configuration(long events) {
    NexmarkConfiguration configuration = new NexmarkConfiguration();
    configuration.numEvents = events;
    return configuration;
  }

  private static PipelineOptions options(Settings settings, boolean streaming) {
    StreamingOptions options =
        PipelineOptionsFactory.fromArgs(settings.engineOptions()).as(StreamingOptions.class);
    options.setStreaming(streaming);
    return options;
  }
}
