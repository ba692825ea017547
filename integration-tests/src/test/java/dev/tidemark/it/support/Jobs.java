package dev.tidemark.it.support;

import dev.tidemark.runner.TidemarkRunner;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptors;

/** Runs pipelines on Tidemark in the tests' own JVM. */
public final class Jobs {
  private static final Map<UUID, Queue<Object>> OUTPUTS = new ConcurrentHashMap<>();

  private Jobs() {}

  public static Pipeline pipeline(String... arguments) {
    PipelineOptions options = PipelineOptionsFactory.fromArgs(arguments).create();
    options.setRunner(TidemarkRunner.class);
    return Pipeline.create(options);
  }

  /** Runs the collection's pipeline until it has that many elements, and returns them. */
  public static <T> List<Object> take(int count, PCollection<T> elements) throws IOException {
    UUID id = UUID.randomUUID();
    Queue<Object> output = new ConcurrentLinkedQueue<>();
    OUTPUTS.put(id, output);
    elements.apply(MapElements.into(TypeDescriptors.booleans()).via(e -> OUTPUTS.get(id).add(e)));
    PipelineResult job = elements.getPipeline().run();
    try {
      Wait.until(count + " elements", () -> output.size() >= count || job.getState().isTerminal());
      if (job.getState() == PipelineResult.State.FAILED) {
        job.waitUntilFinish();
      }
    } finally {
      job.cancel();
      OUTPUTS.remove(id);
    }
    return List.copyOf(output);
  }
}
