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
        besideJet("fixed", "Sum in fixed windows", FIXED, 120),
        besideJet("sliding", "Sum in sliding windows", SLIDING, 100),
        besideJet("session", "Sum in sessions", SESSIONS, 12),
        forScale("fixed", "Sum in fixed windows", FIXED, 15, 1),
        forScale("sliding", "Sum in sliding windows", SLIDING, 1.5, 0.15),
        forScale("session", "Sum in sessions", SESSIONS, 2, 0.2),
        variety(),
        overlaps(),
        besideFlink("timers", "Stateful DoFn with timers", "job=timers window=fixed:10000", 12),
        besideFlink(
            "join", "Windowed join, two streams", "job=join window=fixed:1000 keys=100000", 2),
        besideFlink("group", "GroupByKey, then a median", "job=median window=fixed:10000", 12));
  }

  private Suite besideJet(String id, String work, String job, double millions) {
    Row plain = whole(id, work, job, millions).beside(JET, atLeast(3));
    String early = job + " early=1000 lateness=10000";
    return Suite.of(
        plain,
        whole(id + "-early", work + ", early firings and lateness", early, millions)
            .beside("plain", plain.subject(), atLeast(0.7)));
  }

  /** The slower a peer, the fewer events it gets, and Tidemark runs again at that size. */
  private Suite forScale(String id, String work, String job, double flink, double beam) {
    return Suite.of(
            whole(id + "-flink", work + ", one run", job, flink).beside(FLINK, Target.NONE),
            whole(id + "-beam-flink", work + ", one run", job, beam)
                .beside(BEAM_ON_FLINK, Target.NONE))
        .once();
  }

  private Suite variety() {
    Row records = varied("key-record", "record keys", "key=record");
    Trial rows = records.subject().with("key=row");
    // The events all fall in one window, so the state is large.
    Trial manyKeys = running(FIXED + " keys=10000000 perSecond=1000000", 6).in(Jvm.heap("3g"));
    return Suite.of(
        varied("key-string", "string keys", "key=string"),
        records,
        Row.of("key-row", described("Row keys (records on Jet)", 20), rows, Figure.RUNNING)
            .beside(JET.label(), records.subject().on(JET), atLeast(3)),
        varied("keys-skewed", "skewed keys", "spread=skewed"),
        varied("keys-10", "10 keys", "keys=10"),
        Row.of("keys-10m", described("10M keys, 3 GB heap", 6), manyKeys, Figure.RUNNING)
            .beside(JET, atLeast(3)),
        varied("disorder", "rows up to 60 s out of order", "disorder=60000"),
        varied("long-pipeline", "8 more steps", "pricing=true"));
  }

  private Row varied(String id, String how, String settings) {
    return Row.of(id, described(how, 20), running(FIXED + " " + settings, 20), Figure.RUNNING)
        .beside(JET, atLeast(3));
  }

  private String described(String how, double millions) {
    return sized("Fixed windows, " + how, scale.millions(millions));
  }

  /** With the same slide and keys, both jobs write the same number of rows for each slide. */
  private Suite overlaps() {
    Trial many = running("job=sum keys=1000 window=sliding:10000/100", 20);
    Trial few = running("job=sum keys=1000 window=sliding:200/100", 20);
    String work = sized("Sliding windows with 100 overlaps", scale.millions(20));
    return Suite.of(
        Row.of("overlaps", work, many.checkedBy(many.on(JET)), Figure.RUNNING)
            .beside("2 overlaps", few.checkedBy(few.on(JET)), atLeast(0.7)));
  }

  private Suite besideFlink(String id, String work, String job, double millions) {
    return Suite.of(whole(id, work, job, millions).beside(FLINK, atLeast(2)));
  }

  /** A row that times whole processes. */
  private Row whole(String id, String work, String job, double millions) {
    long events = scale.millions(millions);
    return Row.of(id, sized(work, events), Trial.of(TIDEMARK, job + " events=" + events));
  }

  /** A trial for a short row, which start-up would swamp. */
  private Trial running(String job, double millions) {
    return Trial.of(TIDEMARK, job + " probe=running events=" + scale.millions(millions));
  }

  static String sized(String work, long events) {
    return work + ", " + Numbers.compact(events) + " events";
  }
}
