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
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Sum;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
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
    Jobs.options(pipeline).setCheckpointDir(directory.toString());
    Jobs.options(pipeline).setCheckpointInterval("0s");
    List<Long> added = new ArrayList<>();
    List<Long> held = new ArrayList<>();
    Jobs.run(
        pipeline,
        new JobListener() {
          @Override
          public ReportRequest request() {
            return ReportRequest.NONE;
          }

          @Override
          public void onCheckpoint(CheckpointReport report) {
            added.add(report.bytes());
            held.add(Stream.of(directory.toFile().listFiles()).mapToLong(f -> f.length()).sum());
          }
        });
    assertThat(added.get(1)).isLessThan(added.get(0) / 20);
    assertThat(held).hasSizeGreaterThan(30).allMatch(bytes -> bytes < 4 * added.get(0));
  }
}
