package dev.tidemark.bench.harness;

import static dev.tidemark.bench.harness.Engine.BEAM_ON_FLINK;
import static dev.tidemark.bench.harness.Engine.FLINK;
import static dev.tidemark.bench.harness.Engine.JET;
import static dev.tidemark.bench.harness.Engine.TIDEMARK;
import static dev.tidemark.bench.harness.Target.atLeast;

import java.util.List;

/** The throughput of windows, state and joins over generated events. */
record StreamRows(Scale scale) {
  static final String FIXED = "job=sum window=fixed:10000";
  static final String SLIDING = "job=sum window=sliding:20000/2000";
  static final String SESSIONS = "job=sum window=session:2001 keys=100000";

  List<Suite> suites() {
    return List.of(
        windows("fixed", "Sum in fixed windows", FIXED, 120, 10, 1),
        windows("sliding", "Sum in sliding windows", SLIDING, 100, 1.5, 0.15),
        windows("session", "Sum in sessions", SESSIONS, 12, 2, 0.2),
        variety(),
        overlaps(),
        besideFlink("timers", "Stateful DoFn with timers", "job=timers window=fixed:10000", 15),
        besideFlink(
            "join", "Windowed join of two streams", "job=join window=fixed:1000 keys=100000", 3),
        besideFlink("group", "GroupByKey, then a median", "job=median window=fixed:10000", 15));
  }

  /** The slower a peer, the fewer events it gets, and Tidemark runs again at that size. */
  private Suite windows(String id, String work, String job, double jet, double flink, double beam) {
    Row plain = row(id, work, job, jet).beside(JET, atLeast(3));
    return Suite.of(
        plain,
        row(
                id + "-early",
                work + ", early firings and lateness",
                job + " early=1000 lateness=10000",
                jet)
            .beside("plain", plain.subject(), atLeast(0.7)),
        row(id + "-flink", work, job, flink).beside(FLINK, Target.NONE),
        row(id + "-beam-flink", work, job, beam).beside(BEAM_ON_FLINK, Target.NONE));
  }

  private Suite variety() {
    Row records = varied("key-record", "record keys", "key=record", 30);
    return Suite.of(
        varied("key-string", "string keys", "key=string", 30),
        records,
        row("key-row", "Fixed windows, Row keys (records on Jet)", FIXED + " key=row", 30)
            .beside(JET.label(), records.subject().on(JET), atLeast(3)),
        varied("keys-skewed", "skewed keys", "spread=skewed", 30),
        varied("keys-10", "10 keys", "keys=10", 30),
        manyKeys(),
        varied("disorder", "rows up to 60 s out of order", "disorder=60000", 30),
        varied("long-pipeline", "8 more steps", "pricing=true", 30));
  }

  /** The events all fall in one window, so the state is large. */
  private Row manyKeys() {
    long events = scale.millions(10);
    Trial trial =
        Trial.of(TIDEMARK, FIXED + " keys=10000000 perSecond=1000000 events=" + events)
            .in(Jvm.heap("3g"));
    return Row.of("keys-10m", sized("Fixed windows, 10M keys, 3 GB heap", events), trial)
        .beside(JET, atLeast(3));
  }

  private Row varied(String id, String how, String settings, double millions) {
    return row(id, "Fixed windows, " + how, FIXED + " " + settings, millions)
        .beside(JET, atLeast(3));
  }

  /** With the same slide and keys, both jobs write the same number of rows for each slide. */
  private Suite overlaps() {
    String job = "job=sum keys=1000 events=" + scale.millions(30) + " window=sliding:";
    Trial many = Trial.of(TIDEMARK, job + "10000/100");
    Trial few = Trial.of(TIDEMARK, job + "200/100");
    return Suite.of(
        Row.of(
                "overlaps",
                sized("Sliding windows with 100 overlaps", scale.millions(30)),
                checked(many))
            .beside("2 overlaps", checked(few), atLeast(0.7)));
  }

  private Suite besideFlink(String id, String work, String job, double millions) {
    return Suite.of(row(id, work, job, millions).beside(FLINK, atLeast(2)));
  }

  private Row row(String id, String work, String job, double millions) {
    long events = scale.millions(millions);
    return Row.of(id, sized(work, events), Trial.of(TIDEMARK, job + " events=" + events));
  }

  private static Trial checked(Trial trial) {
    return trial.checkedBy(trial.on(JET));
  }

  static String sized(String work, long events) {
    return work + ", " + Numbers.compact(events) + " events";
  }
}
