package dev.tidemark.bench.harness;

import static dev.tidemark.bench.harness.Engine.COMMAND;
import static dev.tidemark.bench.harness.Engine.DIRECT;
import static dev.tidemark.bench.harness.Engine.DUCKDB;
import static dev.tidemark.bench.harness.Engine.SPARK;
import static dev.tidemark.bench.harness.Engine.TIDEMARK;
import static dev.tidemark.bench.harness.Target.atLeast;
import static dev.tidemark.bench.harness.Target.atMost;

import java.util.List;

/** Jobs over files, as whole processes, through each interface that users call. */
record FileRows(Scale scale) {
  private static final String JAVA_JOB =
      "libraries/src/main/java/dev/tidemark/bench/libraries/HourlyFares.java";
  private static final Jvm SMALL = Jvm.heap("512m");

  List<Suite> suites() {
    return List.of(csv(), jsonLines(), words(), threeRows());
  }

  private Suite csv() {
    DataFile file = new DataFile(Content.TAXIS_CSV, scale.millions(700));
    Trial aggregate = aggregate(file);
    Trial java =
        Trial.of(COMMAND, "java")
            .with(
                Places.BENCHMARKS.resolve(JAVA_JOB).toString(),
                file.path().toString(),
                ResultFile.NAME)
            .needing(file)
            .in(SMALL);
    Trial jobFile = Trial.of(COMMAND, "run").with(job("hourly-fares.yaml")).needing(file).in(SMALL);
    String work = "Hourly fares by borough, " + file.size() + " of CSV, ";
    return Suite.of(
        Row.of("csv", work + "`aggregate`", aggregate)
            .beside(DUCKDB.label(), peer(DUCKDB, file), atMost(2)),
        Row.of("csv-spark", work + "`aggregate`", aggregate)
            .beside(SPARK.label(), peer(SPARK, file), atLeast(4)),
        Row.of("csv-job-file", work + "job file", jobFile)
            .beside("`aggregate`", aggregate, atMost(1.2)),
        Row.of("csv-java", work + "Java source file", java)
            .beside("`aggregate`", aggregate, atMost(1.2)));
  }

  private Suite jsonLines() {
    DataFile file = new DataFile(Content.TAXIS_JSONL, scale.millions(700));
    String work = "Hourly fares by borough, " + file.size() + " of JSON Lines, `aggregate`";
    return Suite.of(
        Row.of("jsonl", work, aggregate(file))
            .beside(DUCKDB.label(), peer(DUCKDB, file), atMost(2)));
  }

  private Suite words() {
    DataFile file = new DataFile(Content.WORDS, scale.millions(1000));
    Trial count = Trial.of(TIDEMARK, "job=words").reading(file);
    return Suite.of(
        Row.of("words", "Stock Beam word count, " + file.size() + " of text", count)
            .beside(SPARK, atLeast(2)));
  }

  private static Suite threeRows() {
    String file = job("three-rows.csv");
    Trial aggregate =
        Trial.of(COMMAND, "aggregate --time time --key key --window fixed:10s")
            .with("--output", ResultFile.NAME, file);
    return Suite.of(
        Row.of("start-up", "`aggregate` on three rows", aggregate)
            .beside(DIRECT.label(), Trial.of(DIRECT, "").with(file), atLeast(3)));
  }

  private static Trial aggregate(DataFile file) {
    return Trial.of(
            COMMAND,
            "aggregate --time pickup --key pickup_borough --window fixed:1h --agg count,sum:fare")
        .with("--output", ResultFile.NAME, file.path().toString())
        .needing(file)
        .in(SMALL);
  }

  private static Trial peer(Engine engine, DataFile file) {
    return Trial.of(engine, "job=taxis").reading(file).in(SMALL);
  }

  private static String job(String name) {
    return Places.BENCHMARKS.resolve("jobs").resolve(name).toString();
  }
}
