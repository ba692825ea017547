package dev.tidemark.runner.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.runner.TidemarkResult;
import dev.tidemark.runner.inspect.CheckpointReport;
import dev.tidemark.runner.inspect.JobListener;
import dev.tidemark.runner.inspect.ReportRequest;
import dev.tidemark.runner.support.Directories;
import dev.tidemark.runner.support.Feed;
import dev.tidemark.runner.support.Jobs;
import dev.tidemark.runner.support.Sink;
import java.io.File;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Sum;
import org.apache.beam.sdk.transforms.windowing.AfterPane;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.Repeatedly;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.joda.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sources, side inputs and residuals go on where they were. */
class ResumeTest {
  @TempDir Path directory;

  private final Pipeline pipeline = Jobs.pipeline();

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void rowsKeepWaitingForASideInputThatIsKept(int batches) {
    Feed feed = new Feed().batch(0, 1, 12).batch(0, 2).batch(10, 23).batch(10, 3, 14).batch(20);
    PCollection<Integer> rows = Steps.inTens(feed.batch(20, 25).end().into(pipeline));
    Sink<String> joined = Sink.of(Steps.withSum("Join", rows, rows));
    Jobs.runWithRestarts(pipeline, directory, batches);
    assertThat(joined.values())
        .containsExactly("1 of 3", "2 of 3", "12 of 26", "14 of 26", "23 of 48", "25 of 48");
    assertThat(Directories.names(directory)).noneMatch(name -> name.startsWith("rows-"));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void residualsGoOnAndHoldTheirWindows(int batches) {
    PCollection<String> counted =
        Steps.inTens(new Feed().batch(0, 1).batch(20, 2, 15).end().into(pipeline))
            .apply(ParDo.of(new Steps.CountToFour(4)));
    Sink<String> rows = Sink.of(counted);
    Sink<Long> counts =
        Sink.of(counted.apply(Combine.globally(Count.<String>combineFn()).withoutDefaults()));
    Jobs.runWithRestarts(pipeline, directory, batches);
    assertThat(String.join(" ", rows.values().stream().sorted().toList()))
        .isEqualTo("15:1 15:2 15:3 15:4 1:1 1:2 1:3 1:4 2:1 2:2 2:3 2:4");
    assertThat(counts.values()).containsExactlyInAnyOrder(8L, 4L);
  }

  @Test
  void aBoundedSourceGoesOnInTheMiddleOfASplit() {
    long rows = 400_000;
    Sink<Long> sum =
        Sink.of(pipeline.apply(GenerateSequence.from(0).to(rows)).apply(Sum.longsGlobally()));
    Jobs.runWithRestarts(pipeline, directory, 1);
    assertThat(sum.values()).containsExactly(rows * (rows - 1) / 2);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void recordIdsAreRemembered(int batches) {
    Feed feed = new Feed().batch(0, 1, 2).batch(0, 2, 3).batch(0, 4).batch(0, 1, 3, 4, 5).end();
    Sink<Integer> rows = Sink.of(feed.deduplicated().into(pipeline));
    Jobs.runWithRestarts(pipeline, directory, batches);
    assertThat(rows.values()).containsExactly(1, 2, 3, 4, 5);
  }

  /** The source's new reader knows of no watermark when it gives the late row. */
  @Test
  void theWatermarkIsNotForgotten() {
    PCollection<Integer> rows = new Feed().batch(10, 1).batch(0, 2).end().into(pipeline);
    Sink<KV<Integer, Integer>> sums =
        Sink.of(Steps.keyed(Steps.inTens(rows)).apply("Sum", Sum.integersPerKey()));
    TidemarkResult result = Jobs.runWithRestarts(pipeline, directory, 1);
    assertThat(sums.values()).containsExactly(KV.of(0, 1));
    assertThat(result.droppedRows()).isEqualTo(Map.of("Sum", 1L));
  }

  @Test
  void aCheckpointCostsWhatChangedAndTheDirectoryStaysSmall() {
    Feed feed = new Feed().batch(0, IntStream.range(0, 10_000).boxed().toArray(Integer[]::new));
    feed.batch(0, 7);
    Integer[] half = IntStream.range(0, 5000).boxed().toArray(Integer[]::new);
    IntStream.range(0, 30).forEach(batch -> feed.batch(0, half));
    feed.end()
        .into(pipeline)
        .apply(Window.into(FixedWindows.of(Duration.standardDays(1))))
        .apply(Count.perElement());
    List<Long> added = new ArrayList<>();
    List<Long> held = new ArrayList<>();
    checkpointEachBatch(
        report -> {
          added.add(report.bytes());
          held.add(bytesHeld());
        });
    assertThat(added.get(1)).isLessThan(added.get(0) / 20);
    assertThat(held).hasSizeGreaterThan(30).allMatch(bytes -> bytes < 4 * added.get(0));
  }

  /** Runs the job to its end, with a checkpoint after each batch. */
  private void checkpointEachBatch(Consumer<CheckpointReport> listener) {
    Jobs.options(pipeline).setCheckpointDir(directory.toString());
    Jobs.options(pipeline).setCheckpointInterval("0s");
    Jobs.run(
        pipeline,
        new JobListener() {
          @Override
          public ReportRequest request() {
            return ReportRequest.NONE;
          }

          @Override
          public void onCheckpoint(CheckpointReport report) {
            listener.accept(report);
          }
        });
  }

  private long bytesHeld() {
    return Stream.of(directory.toFile().listFiles()).mapToLong(File::length).sum();
  }

  @Test
  void aSmallStepDoesNotKeepTheOldStateOfALargeOneOnDisk() {
    Feed feed = new Feed();
    Integer[] all = IntStream.range(0, 5000).boxed().toArray(Integer[]::new);
    IntStream.range(0, 20).forEach(batch -> feed.batch(0, all));
    PCollection<Integer> rows =
        feed.end().into(pipeline).apply(Window.into(FixedWindows.of(Duration.standardDays(1))));
    rows.apply("Large", Count.perElement());
    Steps.keyed(rows).apply("Small", Sum.integersPerKey());
    List<Long> held = new ArrayList<>();
    checkpointEachBatch(report -> held.add(bytesHeld()));
    assertThat(held).hasSizeGreaterThan(20).allMatch(bytes -> bytes < 6 * held.get(0));
  }

  @Test
  void aSingletonSideInputKeepsOnlyItsLatestValue() {
    Feed feed = new Feed();
    IntStream.range(0, 100).forEach(batch -> feed.batch(0, 1_000_000));
    PCollection<Integer> rows =
        feed.end()
            .into(pipeline)
            .apply(
                Window.<Integer>configure()
                    .triggering(Repeatedly.forever(AfterPane.elementCountAtLeast(1)))
                    .accumulatingFiredPanes());
    Sink<String> joined = Sink.of(Steps.withSum("Join", rows, rows));
    List<Long> stateBytes = new ArrayList<>();
    checkpointEachBatch(
        report ->
            stateBytes.add(report.bytes() - directory.resolve("checkpoint").toFile().length()));
    assertThat(joined.values()).hasSize(100).endsWith("1000000 of 100000000");
    assertThat(stateBytes.get(99)).isLessThan(2 * stateBytes.get(0));
  }

  private List<Integer> readAtMinute(long minute, Feed feed) {
    Pipeline job = Jobs.pipeline("--checkpointDir=" + directory);
    Jobs.options(job).setProcessingClock(() -> Instant.ofEpochSecond(60 * minute));
    Sink<Integer> rows = Sink.of(feed.into(job));
    Steps.runUntilIdleAndStop(job);
    return rows.values();
  }

  /** After a crash a source repeats the rows that it last gave, however long ago that was. */
  @Test
  void recordIdsDoNotAgeWhileTheJobIsDown() {
    Feed feed = new Feed().deduplicated();
    assertThat(readAtMinute(0, feed.batch(0, 1, 2))).containsExactly(1, 2);
    assertThat(readAtMinute(60, feed.batch(0, 2, 3))).containsExactly(3);
    assertThat(readAtMinute(120, feed.batch(0, 1, 3, 4))).containsExactly(4);
  }
}
