package dev.tidemark.bench.harness;

import static dev.tidemark.bench.harness.Engine.FLINK;
import static dev.tidemark.bench.harness.Engine.JET;
import static dev.tidemark.bench.harness.Engine.TIDEMARK;
import static dev.tidemark.bench.harness.StreamRows.sized;
import static dev.tidemark.bench.harness.Target.atLeast;
import static dev.tidemark.bench.harness.Target.atMost;

import dev.tidemark.bench.workload.Settings;
import java.util.List;

/**
 * What a running job costs: its delay, heap and idle load, and the price of checkpoints and views.
 */
record CostRows(Scale scale) {
  private static final String CHECKPOINTS = "--checkpointDir=checkpoints";
  private static final Engine VIEWS = TIDEMARK.running("libraries", "libraries.Watched");

  List<Suite> suites() {
    return List.of(smallState(), largeState(), restore(), delay(), heap(), idle());
  }

  private Suite smallState() {
    long events = scale.millions(60);
    Trial plain = Trial.of(TIDEMARK, StreamRows.FIXED + " probe=running events=" + events);
    String work = sized("Fixed windows", events);
    return Suite.of(
        Row.of("workers", work + ", " + Settings.cores() + " workers", plain, Figure.RUNNING)
            .beside("1 worker", plain.with("--workers=1"), atLeast(0.85 * Settings.cores())),
        price("checkpoints", work + ", a checkpoint a second", plain.with(CHECKPOINTS), plain, 0.9),
        price("views-off", work + ", views present but off", plain.on(VIEWS), plain, 0.97),
        price("dashboard", work + ", dashboard open", watched(plain), plain, 0.95));
  }

  private Suite largeState() {
    long events = scale.millions(20);
    Trial plain = Trial.of(TIDEMARK, oneWindow(events) + " spread=uniform probe=running");
    String work = sized(stateRows(), events);
    return Suite.of(
        price(
            "checkpoints-large",
            work + ", a checkpoint a second",
            plain.with(CHECKPOINTS),
            plain,
            0.9),
        price("dashboard-large", work + ", dashboard open", watched(plain), plain, 0.95));
  }

  private static Trial watched(Trial plain) {
    return plain.on(VIEWS).with("watch=true");
  }

  private static Row price(String id, String work, Trial trial, Trial plain, double share) {
    return Row.of(id, work, trial, Figure.RUNNING).beside("without", plain, atLeast(share));
  }

  /** The plain start reads a thousand events, so that its first batch is as short as can be. */
  private Suite restore() {
    Engine engine = TIDEMARK.running("tidemark", "tidemark.Restore");
    Trial whole = Trial.of(TIDEMARK, oneWindow(2 * keys()));
    Trial checkpointed = whole.on(engine).with(CHECKPOINTS);
    Trial resumed = checkpointed.after(checkpointed.with("save=true")).checkedBy(whole);
    Trial tiny = Trial.of(TIDEMARK, oneWindow(1000));
    return Suite.of(
        Row.of("restore", stateRows() + ", time to resume", resumed, new Figure("start", "s"))
            .beside("plain start", tiny.on(engine).checkedBy(tiny), atMost(3)));
  }

  private Suite delay() {
    Trial paced =
        Trial.of(
                TIDEMARK,
                "job=sum window=fixed:20 disorder=0 perSecond=1000000 paced=true probe=delay events="
                    + scale.millions(5))
            .in(Jvm.LOW_PAUSE);
    String work = "Delay after a window's close, 99th percentile, 1M events a second";
    return Suite.of(
        Row.of("delay", work, paced, new Figure("delay", "ms")).beside(JET, atLeast(1)));
  }

  private Suite heap() {
    Trial held = Trial.of(TIDEMARK, oneWindow(2 * keys()) + " probe=heap");
    return Suite.of(
        Row.of("heap", stateRows() + ", heap for each", held, new Figure("heap", "bytes"))
            .beside(FLINK, atMost(1)));
  }

  private Suite idle() {
    String job = StreamRows.FIXED + " events=100000";
    Trial idle =
        Trial.of(TIDEMARK, job + " probe=idle idleMillis=" + scale.of(5000))
            .checkedBy(Trial.of(JET, job));
    return Suite.of(
        Row.of("idle", "Idle job with open windows", idle, new Figure("idle", "% of a core"))
            .atMost(1));
  }

  /**
   * Each key in turn, in one window. With an odd number of keys, every key is on several splits.
   */
  private String oneWindow(long events) {
    return "job=sum window=fixed:100000000 disorder=0 spread=cyclic keys=%d events=%d"
        .formatted(keys(), events);
  }

  private long keys() {
    return scale.millions(1) | 1;
  }

  private String stateRows() {
    return Numbers.compact(keys()) + " state rows";
  }
}
