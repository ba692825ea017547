package dev.tidemark.bench.harness;

import dev.tidemark.bench.workload.Settings;
import java.util.List;
import java.util.stream.Stream;

/**
 * A program that runs jobs.
 *
 * @param id the name that {@code --engines} knows it by; programs on one engine share it
 * @param module the module under {@code benchmarks/} whose class path it has
 * @param flags JVM flags that it cannot run without; never tuning
 * @param options arguments that come before those of every job
 */
record Engine(
    String id, String label, String module, String main, List<String> flags, List<String> options) {
  private static final String BEAM_JOBS = "dev.tidemark.bench.beam.BeamJobs";

  static final Engine TIDEMARK =
      new Engine(
          "tidemark",
          "Tidemark",
          "tidemark",
          BEAM_JOBS,
          List.of(),
          List.of("--runner=TidemarkRunner"));

  static final Engine JET =
      new Engine(
          "jet",
          "Jet",
          "jet",
          "dev.tidemark.bench.jet.JetJobs",
          Stream.concat(
                  Stream.of("--add-exports=java.base/jdk.internal.ref=ALL-UNNAMED"),
                  opens(
                      "java.base/java.lang",
                      "java.base/sun.nio.ch",
                      "java.management/sun.management",
                      "jdk.management/com.sun.management.internal")
                      .stream())
              .toList(),
          List.of());

  static final Engine FLINK =
      new Engine(
          "flink", "Flink", "flink", "dev.tidemark.bench.flink.FlinkJobs", List.of(), List.of());

  static final Engine BEAM_ON_FLINK =
      new Engine(
          "beam-flink",
          "Beam on Flink",
          "beam-flink",
          BEAM_JOBS,
          List.of(),
          List.of(
              "--runner=FlinkRunner",
              "--flinkMaster=[local]",
              "--flinkConfDir=" + Places.BENCHMARKS.resolve("beam-flink"),
              "--parallelism=" + Settings.cores(),
              "--fasterCopy",
              "--objectReuse",
              "--disableMetrics"));

  /** Another program on the same class path. */
  Engine withMain(String mainClass) {
    return new Engine(id, label, module, mainClass, flags, options);
  }

  private static List<String> opens(String... packages) {
    return Stream.of(packages).map(name -> "--add-opens=" + name + "=ALL-UNNAMED").toList();
  }
}
