package dev.tidemark.runner.exchange;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.runner.support.Directories;
import dev.tidemark.runner.support.Jobs;
import dev.tidemark.runner.support.Sink;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.Reshuffle;
import org.apache.beam.sdk.transforms.Sum;
import org.apache.beam.sdk.transforms.WithTimestamps;
import org.apache.beam.sdk.transforms.join.CoGroupByKey;
import org.apache.beam.sdk.transforms.join.KeyedPCollectionTuple;
import org.apache.beam.sdk.transforms.windowing.AfterPane;
import org.apache.beam.sdk.transforms.windowing.AfterWatermark;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.GlobalWindows;
import org.apache.beam.sdk.transforms.windowing.Sessions;
import org.apache.beam.sdk.transforms.windowing.SlidingWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.transforms.windowing.WindowFn;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TupleTag;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.joda.time.Duration;
import org.joda.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Spilling changes no result. {@code -DallSpills=true} tries every combination. */
class SpillResultTest {
  private static final long ROWS = 9000;

  @TempDir Path directory;

  enum Operation {
    GROUP,
    COMBINE,
    JOIN,
    RESHUFFLE
  }

  enum Windows {
    GLOBAL,
    FIXED,
    SLIDING,
    SESSIONS;

    WindowFn<Object, ?> fn() {
      return switch (this) {
        case GLOBAL -> new GlobalWindows();
        case FIXED -> FixedWindows.of(Duration.millis(10_000));
        case SLIDING -> SlidingWindows.of(Duration.millis(10_000)).every(Duration.millis(5000));
        case SESSIONS -> Sessions.withGapDuration(Duration.millis(500));
      };
    }
  }

  /** Each operation in each kind of window, with the other choices taken in turn. */
  static List<Arguments> cases() {
    List<Arguments> cases = new ArrayList<>();
    List<SpillJob.Spread> spreads = List.of(SpillJob.Spread.values());
    int chosen = 0;
    for (Operation operation : Operation.values()) {
      for (Windows windows : Windows.values()) {
        for (int choice = 0; choice < 12; choice++) {
          if (choice == chosen || Boolean.getBoolean("allSpills")) {
            cases.add(
                Arguments.of(
                    operation, windows, spreads.get(choice % 3), choice % 2 == 1, choice >= 6));
          }
        }
        chosen = (chosen + 5) % 12;
      }
    }
    return cases;
  }

  @ParameterizedTest(name = "{0} in {1} windows, {2} keys, early {3}, restarts {4}")
  @MethodSource("cases")
  void givesTheUnspilledResult(
      Operation operation,
      Windows windows,
      SpillJob.Spread spread,
      boolean early,
      boolean restarts) {
    SpillJob roomy = new SpillJob(directory.resolve("roomy"), 1 << 30);
    Sink<KV<Long, Long>> expected = build(roomy, operation, windows, spread, early);
    Jobs.run(roomy.pipeline);
    assertThat(roomy.spilled()).isFalse();

    Path files = directory.resolve("tight");
    SpillJob tight = new SpillJob(files, 200_000);
    Sink<KV<Long, Long>> actual = build(tight, operation, windows, spread, early);
    if (restarts) {
      Jobs.runWithRestarts(tight.pipeline, files, 1);
    } else {
      Jobs.run(tight.pipeline);
    }
    // Early panes depend on batches, and so do the sessions that they show.
    boolean byWindow = !(early && windows == Windows.SESSIONS);
    assertThat(totals(actual, byWindow)).isNotEmpty().isEqualTo(totals(expected, byWindow));
    if (!early) {
      assertThat(actual.rows()).hasSameSizeAs(expected.rows());
    }
    boolean combinedAway = operation == Operation.COMBINE && spread == SpillJob.Spread.HOT;
    if (!combinedAway && !early) {
      assertThat(tight.spilled()).isTrue();
    }
    assertThat(Directories.names(files)).containsExactly("checkpoint", "lock");
  }

  @Test
  void aHotWindowThatComesAfterManyOthersKeepsItsRows() {
    long rows = 4000;
    SpillJob job = new SpillJob(directory, 2000);
    PCollection<KV<Long, Long>> windowed =
        job.rows(rows, 1, SpillJob.Spread.HOT)
            .apply(
                WithTimestamps.of(
                    row -> Instant.ofEpochMilli(10_000 + Math.min(row.getValue(), 1000))))
            .apply(Window.into(FixedWindows.of(Duration.millis(1))));
    Sink<KV<Long, Long>> sums = Sink.of(sums(windowed, Operation.GROUP));
    Jobs.run(job.pipeline);
    assertThat(sums.values().stream().mapToLong(KV::getValue).sum())
        .isEqualTo(rows * (rows - 1) / 2);
  }

  @Test
  void oneRowMayFanOutToMillions() {
    long rows = 2_000_000;
    SpillJob job = new SpillJob(directory, 8 << 20);
    PCollection<KV<Long, Long>> fanned = job.watch(job.rows(rows, 1, SpillJob.Spread.HOT));
    Sink<KV<Long, Long>> sums = Sink.of(sums(fanned, Operation.GROUP));
    Jobs.run(job.pipeline);
    assertThat(job.spilled()).as("spilled before the row was done").isTrue();
    assertThat(sums.values()).containsExactly(KV.of(0L, rows * (rows - 1) / 2));
    assertThat(Directories.names(directory)).containsExactly("checkpoint", "lock");
  }

  private static Sink<KV<Long, Long>> build(
      SpillJob job, Operation operation, Windows windows, SpillJob.Spread spread, boolean early) {
    Window<KV<Long, Long>> window = Window.into(windows.fn());
    if (early) {
      window =
          window
              .triggering(
                  AfterWatermark.pastEndOfWindow()
                      .withEarlyFirings(AfterPane.elementCountAtLeast(2)))
              .withAllowedLateness(Duration.ZERO)
              .discardingFiredPanes();
    }
    // Memory is only sized now and then, and these two hold the least for each row.
    boolean light = operation == Operation.COMBINE || operation == Operation.RESHUFFLE;
    PCollection<KV<Long, Long>> rows = job.rows(light ? 3 * ROWS : ROWS, 3, spread);
    return Sink.of(job.watch(sums(job.watch(rows).apply(window), operation)));
  }

  private static PCollection<KV<Long, Long>> sums(
      PCollection<KV<Long, Long>> rows, Operation operation) {
    TupleTag<Long> left = new TupleTag<>("left");
    TupleTag<Long> right = new TupleTag<>("right");
    var toSums =
        MapElements.into(TypeDescriptors.kvs(TypeDescriptors.longs(), TypeDescriptors.longs()));
    return switch (operation) {
      case GROUP ->
          rows.apply(GroupByKey.create())
              .apply(toSums.via(group -> KV.of(group.getKey(), sum(group.getValue()))));
      case COMBINE -> rows.apply(Sum.longsPerKey());
      case JOIN ->
          KeyedPCollectionTuple.of(left, rows)
              .and(right, rows)
              .apply(CoGroupByKey.create())
              .apply(
                  toSums.via(
                      group ->
                          KV.of(
                              group.getKey(),
                              sum(group.getValue().getAll(left))
                                  + 3 * sum(group.getValue().getAll(right)))));
      case RESHUFFLE -> rows.apply(Reshuffle.of());
    };
  }

  private static long sum(Iterable<Long> values) {
    return StreamSupport.stream(values.spliterator(), false).mapToLong(n -> n).sum();
  }

  private static Map<List<?>, Long> totals(Sink<KV<Long, Long>> sink, boolean byWindow) {
    return sink.rows().stream()
        .collect(
            Collectors.toMap(
                row -> List.of(row.getValue().getKey(), byWindow ? row.getWindow() : ""),
                row -> row.getValue().getValue(),
                Long::sum));
  }
}
