package dev.tidemark.runner.exchange;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tidemark.runner.TidemarkResult;
import dev.tidemark.runner.flow.Block;
import dev.tidemark.runner.support.Directories;
import dev.tidemark.runner.support.Jobs;
import dev.tidemark.runner.support.Shared;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult.State;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.transforms.Filter;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.Reshuffle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Spill files go however a job ends, and a slow sink causes none. */
class SpillFilesTest {
  @TempDir Path directory;

  private SpillJob groupThen(Runnable atFirstGroup) {
    SpillJob job = new SpillJob(directory, 100_000);
    Shared<Runnable> action = new Shared<>(atFirstGroup);
    job.watch(job.rows(9000, 3, SpillJob.Spread.MANY).apply(GroupByKey.create()))
        .apply(
            Filter.by(
                group -> {
                  action.get().run();
                  return true;
                }));
    return job;
  }

  @Test
  void aFailedJobRemovesItsFiles() {
    SpillJob job =
        groupThen(
            () -> {
              throw new IllegalStateException("broken");
            });
    assertThatThrownBy(() -> Jobs.run(job.pipeline)).hasMessageContaining("broken");
    assertThat(job.spilled()).isTrue();
    assertThat(Directories.names(directory)).containsExactly("checkpoint", "lock");
  }

  @Test
  void aCancelledJobRemovesItsFiles() {
    CompletableFuture<TidemarkResult> result = new CompletableFuture<>();
    SpillJob job = groupThen(() -> result.join().cancel());
    result.complete(Jobs.start(job.pipeline));
    assertThat(result.join().waitUntilFinish()).isEqualTo(State.CANCELLED);
    assertThat(job.spilled()).isTrue();
    assertThat(Directories.names(directory)).containsExactly("checkpoint", "lock");
  }

  @Test
  void withoutCheckpointsTheTemporaryDirectoryGoesToo() throws IOException {
    SpillSpace space = new SpillSpace(1, null);
    Block block;
    try (SpillSpace.File file = space.newFile()) {
      block = file.append(new byte[] {1});
    }
    assertThat(block.file()).exists();
    space.close();
    assertThat(block.file().getParent()).doesNotExist();
  }

  /** However slow the sink, the source is never more than a batch ahead of it. */
  @Test
  void anEndlessSourceWaitsForItsSink() {
    Shared<AtomicLong> read = new Shared<>(new AtomicLong());
    Shared<AtomicLong> written = new Shared<>(new AtomicLong());
    Shared<AtomicLong> lead = new Shared<>(new AtomicLong());
    Shared<CompletableFuture<Long>> enough = new Shared<>(new CompletableFuture<>());
    Pipeline pipeline = Jobs.pipeline("--workers=1");
    pipeline
        .apply(GenerateSequence.from(0))
        .apply("Read", Filter.by(row -> read.get().incrementAndGet() > 0))
        .apply(Reshuffle.viaRandomKey())
        .apply(
            "Write",
            Filter.by(
                row -> {
                  long done = written.get().incrementAndGet();
                  lead.get().accumulateAndGet(read.get().get() - done, Math::max);
                  return done == 400_000 && enough.get().complete(lead.get().get());
                }));
    TidemarkResult result = Jobs.start(pipeline);
    try {
      assertThat(enough.get())
          .succeedsWithin(java.time.Duration.ofMinutes(2))
          .matches(rows -> rows <= 1 << 16);
    } finally {
      result.cancel();
    }
  }
}
