package dev.tidemark.bench.nexmark;

import java.util.Objects;
import java.util.function.ObjLongConsumer;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.nexmark.NexmarkConfiguration;
import org.apache.beam.sdk.nexmark.NexmarkUtils;
import org.apache.beam.sdk.nexmark.queries.NexmarkQueryTransform;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.windowing.PaneInfo;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/** One query over the generator, on a runner inside this process. One runs at a time. */
record QueryRun(Query query, NexmarkConfiguration configuration, boolean streaming) {
  private static volatile @Nullable Results current;

  void run(PipelineOptions options, ObjLongConsumer<Object> sink) {
    Pipeline pipeline = Pipeline.create(options);
    NexmarkUtils.setupPipeline(configuration.coderStrategy, pipeline);
    NexmarkQueryTransform<?> transform = query.transform(configuration);
    if (transform.needsSideInput()) {
      transform.setSideInput(NexmarkUtils.prepareSideInput(pipeline, configuration));
    }
    pipeline
        .apply(
            "Events",
            streaming
                ? NexmarkUtils.streamEventsSource(configuration)
                : NexmarkUtils.batchEventsSource(configuration))
        .apply(transform)
        .apply("Collect", ParDo.of(new Collect()));

    Results results = new Results(query, sink);
    current = results;
    PipelineResult.State state = pipeline.run().waitUntilFinish();
    if (state != PipelineResult.State.DONE) {
      throw new IllegalStateException(query + " ended as " + state);
    }
    results.finish();
  }

  static final class Collect extends DoFn<Object, Void> {
    @ProcessElement
    public void process(@Element Object row, @Timestamp Instant time, PaneInfo pane) {
      Objects.requireNonNull(current).add(row, time.getMillis(), pane);
    }
  }
}
