package dev.tidemark.bench.harness;

import static dev.tidemark.bench.harness.Target.atLeast;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.Predicate;

/** Beam's Nexmark queries. One process runs them all, and times each from its start to its end. */
record NexmarkRows(Scale scale, Predicate<String> wanted) {
  private static final List<String> QUERIES =
      List.of(
          "q0",
          "q1",
          "q2",
          "q3",
          "q4",
          "q5",
          "q6",
          "q7",
          "q8",
          "q9",
          "q11",
          "q12",
          "side",
          "session-side");
  private static final String JOBS = "nexmark.NexmarkJobs";

  List<Suite> suites() {
    return List.of(suite("batch"), suite("streaming"));
  }

  private Suite suite(String mode) {
    long events = scale.of(100_000);
    String queries =
        QUERIES.stream().filter(query -> wanted.test(id(mode, query))).collect(joining(","));
    Trial tidemark =
        Trial.of(
            Engine.TIDEMARK.running("nexmark", JOBS),
            "events=" + events + " mode=" + mode + " queries=" + queries);
    // In batch mode Flink's runner fails on these queries, whose windows shrink when they merge.
    Trial flink =
        tidemark.on(Engine.BEAM_ON_FLINK.running("nexmark", JOBS)).with("streamed=q4,q6,q9");
    Row.Rival generator =
        new Row.Rival(
            "generator",
            Trial.of(
                Engine.PLAIN_JAVA.running("nexmark", "nexmark.GeneratorAlone"), "events=" + events),
            Figure.part("generator"),
            atLeast(0.8));
    return Suite.of(
        QUERIES.stream()
            .map(
                query ->
                    Row.of(
                            id(mode, query),
                            StreamRows.sized("Nexmark " + query + ", " + mode, events),
                            tidemark,
                            Figure.part(query))
                        .beside(flink.engine().label(), flink, atLeast(5))
                        .beside(generator))
            .toList());
  }

  private static String id(String mode, String query) {
    return "nexmark-" + mode + "-" + query;
  }
}
