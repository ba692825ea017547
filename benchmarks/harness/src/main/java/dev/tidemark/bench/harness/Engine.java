package dev.tidemark.bench.harness;

import dev.tidemark.bench.workload.Settings;
import java.util.List;
import java.util.stream.Stream;

/**
 * A program that runs jobs.
 *
 * @param id the name that {@code --engines} knows it by; programs on one engine share it
 * @param modules the modules under {@code benchmarks/} whose class paths it has; with none, it is
 *     the {@code tidemark} command
 * @param flags JVM flags that it cannot run without; never tuning
 * @param options arguments that come before those of every job
 */
record Engine(
    String id,
    String label,
    List<String> modules,
    String main,
    List<String> flags,
    List<String> options) {

  static final Engine TIDEMARK =
      of("tidemark", "Tidemark", "tidemark", "beam.BeamJobs")
          .withOptions("--runner=TidemarkRunner");

  static final Engine COMMAND =
      new Engine("tidemark", "Tidemark", List.of(), "", List.of(), List.of());

  static final Engine JET =
      of("jet", "Jet", "jet", "jet.JetJobs")
          .opening(
              "java.base/jdk.internal.ref",
              "java.base/java.lang",
              "java.base/sun.nio.ch",
              "java.management/sun.management",
              "jdk.management/com.sun.management.internal");

  static final Engine FLINK = of("flink", "Flink", "flink", "flink.FlinkJobs");

  static final Engine BEAM_ON_FLINK =
      of("beam-flink", "Beam on Flink", "beam-flink", "beam.BeamJobs")
          .withOptions(
              "--runner=FlinkRunner",
              "--flinkMaster=[local]",
              "--flinkConfDir=" + Places.BENCHMARKS.resolve("beam-flink"),
              "--parallelism=" + Settings.cores(),
              "--fasterCopy",
              "--objectReuse",
              "--disableMetrics");

  static final Engine SPARK =
      of("spark", "Spark", "spark", "spark.SparkJobs")
          .opening(
              "java.base/java.lang",
              "java.base/java.io",
              "java.base/java.lang.invoke",
              "java.base/java.nio",
              "java.base/java.util",
              "java.base/jdk.internal.ref",
              "java.base/sun.nio.ch",
              "java.base/sun.util.calendar");

  static final Engine DUCKDB = of("duckdb", "DuckDB", "duckdb", "duckdb.DuckDbJobs");
  static final Engine DIRECT = of("direct", "DirectRunner", "direct", "direct.ThreeRows");
  static final Engine KAFKA_STREAMS = of("kafka", "Kafka Streams", "kafka", "kafka.StreamsJob");
  static final Engine PLAIN_JAVA = of("java", "plain Java", "workload", "workload.Ledger");

  private static Engine of(String id, String label, String module, String main) {
    return new Engine(id, label, List.of(), "", List.of(), List.of()).running(module, main);
  }

  /** Another program on this engine: a class under {@code dev.tidemark.bench}, in a module. */
  Engine running(String module, String program) {
    List<String> all = Stream.concat(Stream.of(module), modules.stream()).distinct().toList();
    return new Engine(id, label, all, "dev.tidemark.bench." + program, flags, options);
  }

  private Engine withOptions(String... arguments) {
    return new Engine(id, label, modules, main, flags, List.of(arguments));
  }

  private Engine opening(String... packages) {
    List<String> opens =
        Stream.of(packages).map(name -> "--add-opens=" + name + "=ALL-UNNAMED").toList();
    return new Engine(id, label, modules, main, opens, options);
  }
}
