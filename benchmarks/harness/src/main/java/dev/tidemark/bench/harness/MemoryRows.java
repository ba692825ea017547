package dev.tidemark.bench.harness;

import static dev.tidemark.bench.harness.Engine.COMMAND;
import static dev.tidemark.bench.harness.Engine.DUCKDB;
import static dev.tidemark.bench.harness.Engine.JET;
import static dev.tidemark.bench.harness.Engine.PLAIN_JAVA;
import static dev.tidemark.bench.harness.Engine.TIDEMARK;

import java.util.List;
import java.util.function.Function;

/** The slow rows: input far larger than the heap, and a long run. */
record MemoryRows(Scale scale) {
  private static final Jvm TIGHT = Jvm.heap("256m");

  List<Suite> suites() {
    return List.of(
        spill("spill-group", "GroupByKey, a key for each line", file -> beam("job=group", file)),
        spill("spill-hot", "GroupByKey, one hot key", file -> beam("job=group hot=true", file)),
        spill("spill-combine", "Combine, a key for each line", file -> beam("job=combine", file)),
        spill("spill-aggregate", "`aggregate`, a key for each line", MemoryRows::aggregate),
        longRun());
  }

  private Suite spill(String id, String work, Function<DataFile, Trial> job) {
    DataFile large = new DataFile(Content.LEDGER, scale.millions(2000));
    DataFile small = new DataFile(Content.LEDGER, scale.millions(200));
    return Suite.of(
            Row.of(id, work + ", " + large.size() + " in a 256 MB heap", job.apply(large))
                .beside(small.size(), job.apply(small), Target.atMost(12)))
        .onRequest();
  }

  private static Trial beam(String job, DataFile file) {
    Trial trial = Trial.of(TIDEMARK, job).reading(file).in(TIGHT);
    return trial.checkedBy(trial.on(PLAIN_JAVA));
  }

  private static Trial aggregate(DataFile file) {
    return Trial.of(COMMAND, "aggregate --key id --window global --agg count,sum:amount")
        .with("--output", ResultFile.NAME, file.path().toString())
        .needing(file)
        .in(TIGHT)
        .checkedBy(Trial.of(DUCKDB, "job=ledger").reading(file));
  }

  private Suite longRun() {
    long seconds = scale.of(600);
    String job =
        StreamRows.SLIDING + " spread=drifting perSecond=200000 events=" + seconds * 200_000;
    Trial paced =
        Trial.of(TIDEMARK, job + " paced=true probe=growth --checkpointDir=checkpoints")
            .in(TIGHT)
            .checkedBy(Trial.of(JET, job));
    String work =
        "Sliding windows, ever new keys and checkpoints for "
            + seconds
            + " s: live heap at the end";
    return Suite.of(
            Row.of("long-run", work, paced, new Figure("growth", "times the start's")).atMost(1.1))
        .onRequest()
        .once();
  }
}
