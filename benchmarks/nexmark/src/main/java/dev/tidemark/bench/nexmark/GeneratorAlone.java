package dev.tidemark.bench.nexmark;

import dev.tidemark.bench.workload.Digest;
import dev.tidemark.bench.workload.Job;
import dev.tidemark.bench.workload.Report;
import dev.tidemark.bench.workload.Settings;
import org.apache.beam.sdk.nexmark.NexmarkConfiguration;
import org.apache.beam.sdk.nexmark.sources.generator.Generator;
import org.apache.beam.sdk.nexmark.sources.generator.GeneratorConfig;

/** Makes the events on every core with no runner: the least time that a query could take. */
public final class GeneratorAlone {
  private static final int WARM_UP_ROUNDS = 3;

  private GeneratorAlone() {}

  public static void main(String[] arguments) {
    Job.execute(arguments, GeneratorAlone::run);
  }

  private static void run(Settings settings) {
    NexmarkConfiguration configuration = NexmarkJobs.configuration(settings.number("events"));
    for (int round = 0; round < WARM_UP_ROUNDS; round++) {
      generate(configuration);
    }
    long start = System.nanoTime();
    generate(configuration);
    Report.secondsSince("generator", start);
    Report.result("generator." + Report.RESULT, Digest.take());
  }

  private static void generate(NexmarkConfiguration configuration) {
    new GeneratorConfig(configuration, 0, 0, configuration.numEvents, 0)
        .split(configuration.numEventGenerators).parallelStream()
            .forEach(
                split ->
                    new Generator(split)
                        .forEachRemaining(
                            event -> Digest.add("", 0, event.getValue().sizeInBytes())));
  }
}
