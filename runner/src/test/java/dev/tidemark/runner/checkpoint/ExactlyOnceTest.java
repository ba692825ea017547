package dev.tidemark.runner.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.runner.TidemarkResult;
import dev.tidemark.runner.inspect.JobListener;
import dev.tidemark.runner.support.Directories;
import dev.tidemark.runner.support.Feed;
import dev.tidemark.runner.support.Jobs;
import dev.tidemark.runner.support.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult.State;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing that the outside can see happens before a checkpoint holds it. */
class ExactlyOnceTest {
  @TempDir Path directory;
  @TempDir Path output;

  private Pipeline pipeline(String interval) {
    return Jobs.pipeline("--checkpointDir=" + directory, "--checkpointInterval=" + interval);
  }

  private String durablePosition() {
    return CheckpointSummary.read(directory).steps().get(0).positions().get(0);
  }

  @Test
  void stableRowsMarksAndFinalizersWaitForADurableCheckpoint() {
    Shared<Queue<String>> events = Shared.queue();
    Consumer<String> note = event -> events.get().add(event + " after " + durablePosition());
    Pipeline pipeline = pipeline("1h");
    Feed feed = new Feed().batch(0, 1).batch(0, 2).onFinalize(n -> note.accept("mark " + n));
    PCollection<Integer> rows = feed.into(pipeline);
    rows.apply(ParDo.of(new Stable(new Shared<>(note))));
    rows.apply(ParDo.of(new Finalizing(new Shared<>(note))));
    TidemarkResult result = Jobs.start(pipeline);
    result.awaitIdle();
    assertThat(events.get()).isEmpty();
    assertThat(result.stop()).isEqualTo(State.STOPPED);
    assertThat(events.get())
        .allMatch(event -> event.endsWith(" after split 0: 2 batches"))
        .map(event -> event.substring(0, event.indexOf(" after")))
        .containsOnlyOnce("stable 1", "stable 2", "finalized 1", "finalized 2")
        .contains("mark 2");
  }

  @Test
  void windowedFilesAppearOnlyAfterACheckpoint() throws IOException {
    Pipeline pipeline = pipeline("1h");
    write(Steps.inTens(new Feed().batch(10, 1, 2).into(pipeline)), windowed());
    TidemarkResult result = Jobs.start(pipeline);
    result.awaitIdle();
    assertThat(lines()).isEmpty();
    result.stop();
    assertThat(lines()).containsExactly("1", "2");
  }

  @Test
  void unwindowedFilesAppearOnlyAfterACheckpoint() throws IOException {
    Pipeline pipeline = pipeline("1h");
    write(pipeline.apply(GenerateSequence.from(1).to(4)), TextIO.write());
    assertThat(survives(pipeline, 1)).isFalse();
    assertThat(lines()).isEmpty();
    Jobs.run(pipeline);
    assertThat(lines()).containsExactly("1", "2", "3");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void crashesNeitherLoseNorDoubleLinesAndAFinishedJobAddsNothing(boolean windowed)
      throws IOException {
    Pipeline pipeline = pipeline("0s");
    if (windowed) {
      Feed feed = new Feed().batch(0, 1, 11).batch(10, 2).batch(20, 21).batch(20, 22).end();
      write(Steps.inTens(feed.into(pipeline)), windowed());
    } else {
      write(pipeline.apply(GenerateSequence.from(1).to(6)), TextIO.write());
    }
    assertThat(survives(pipeline, 2)).isFalse();
    for (int run = 0; !survives(pipeline, 3); run++) {
      assertThat(run).isLessThan(50);
    }
    assertThat(String.join(" ", lines())).isEqualTo(windowed ? "1 11 2 21 22" : "1 2 3 4 5");

    Map<String, String> checkpoint = Directories.contents(directory);
    for (String part : parts()) {
      Files.delete(output.resolve(part));
    }
    Jobs.run(pipeline);
    assertThat(lines()).isEmpty();
    assertThat(Directories.contents(directory)).isEqualTo(checkpoint);
  }

  /** Fails the job just before it would cut its {@code nth} checkpoint. */
  private static boolean survives(Pipeline pipeline, int nth) {
    AtomicInteger left = new AtomicInteger(nth);
    JobListener crash =
        new JobListener() {
          @Override
          public void beforeCheckpoint() {
            if (left.decrementAndGet() == 0) {
              throw new IllegalStateException("crash");
            }
          }
        };
    try {
      return Jobs.start(pipeline, crash).waitUntilFinish() == State.DONE;
    } catch (Pipeline.PipelineExecutionException e) {
      assertThat(e).hasMessage("crash");
      return false;
    }
  }

  private static TextIO.Write windowed() {
    return TextIO.write().withWindowedWrites().withNumShards(2);
  }

  private <T> void write(PCollection<T> rows, TextIO.Write write) {
    rows.apply(MapElements.into(TypeDescriptors.strings()).via(row -> row.toString()))
        .apply(write.to(output.resolve("part").toString()));
  }

  private List<String> parts() {
    return Directories.names(output).stream().filter(name -> name.startsWith("part")).toList();
  }

  private List<String> lines() throws IOException {
    List<String> lines = new ArrayList<>();
    for (String part : parts()) {
      lines.addAll(Files.readAllLines(output.resolve(part)));
    }
    return lines.stream().sorted().toList();
  }

  static final class Stable extends DoFn<Integer, Void> {
    private static final long serialVersionUID = 1;
    private final Shared<Consumer<String>> note;

    Stable(Shared<Consumer<String>> note) {
      this.note = note;
    }

    @RequiresStableInput
    @ProcessElement
    public void process(@Element Integer row) {
      note.get().accept("stable " + row);
    }
  }

  static final class Finalizing extends DoFn<Integer, Void> {
    private static final long serialVersionUID = 1;
    private final Shared<Consumer<String>> note;

    Finalizing(Shared<Consumer<String>> note) {
      this.note = note;
    }

    @ProcessElement
    public void process(@Element Integer row, BundleFinalizer finalizer) {
      finalizer.afterBundleCommit(
          BoundedWindow.TIMESTAMP_MAX_VALUE, () -> note.get().accept("finalized " + row));
    }
  }
}
