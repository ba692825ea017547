package dev.tidemark.dstream;

import static dev.tidemark.dstream.Durations.seconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tidemark.dstream.TestJob.Output;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A program that is stopped or cut off, and run again on its checkpoint directory. */
@Timeout(120)
class RestartTest {
  private final ListSource source = new ListSource();

  @TempDir Path directory;

  private final class Run implements AutoCloseable {
    final TestJob job;
    final Output<?> totals;
    final Output<?> windows;
    final Output<?> mapped;

    Run(long startMillis) {
      job = new TestJob(startMillis, "--checkpointInterval=0s");
      job.context.checkpoint(directory.toString());
      JavaPairDStream<String, Integer> ones =
          job.context.beamStream(source).mapToPair(word -> new Tuple2<>(word, 1));
      totals =
          job.record(
              ones.<Integer>updateStateByKey(
                  (values, sum) -> Optional.of(sum.or(0) + values.size()),
                  List.of(new Tuple2<>("a", 100))));
      windows = job.record(ones.reduceByKeyAndWindow(Integer::sum, seconds(3)));
      mapped =
          job.record(
              ones.mapWithState(
                  StateSpec.function(
                      (String word, Optional<Integer> one, State<Integer> count) -> {
                        count.update(count.getOption().or(0) + 1);
                        return word + count.get();
                      })));
      job.start();
    }

    @Override
    public void close() {
      job.close();
    }
  }

  @Test
  void aGracefulStopOutputsItsLastBatchAndTheNextRunCarriesOn() throws InterruptedException {
    try (Run first = new Run(0)) {
      source.deliver("a", "b");
      first.job.advanceTo(1200);
      source.add("a");
      first.job.context.stop();

      assertThat(first.totals.texts()).containsExactly("(a,101) (b,1)", "(a,102) (b,1)");
    }
    // Still within the batch that the stop closed early.
    try (Run second = new Run(1700)) {
      source.deliver("b");
      second.job.advanceTo(4000);

      assertThat(second.totals.byTime()).containsOnlyKeys(3000L, 4000L);
      assertThat(second.totals.texts()).containsOnly("(a,102) (b,2)");
      assertThat(second.windows.texts()).containsExactly("(a,2) (b,2)", "(a,1) (b,1)");
      assertThat(second.mapped.texts()).containsExactly("b2", "");
    }
  }

  @Test
  void afterALongPauseWindowsRunOutAndTheOtherBatchesAreSkipped() throws InterruptedException {
    try (Run first = new Run(0)) {
      source.deliver("a");
      first.job.advanceTo(1000);
      first.job.context.stop();
    }
    long day = 86_400_000;
    try (Run second = new Run(day)) {
      source.deliver("b");
      second.job.advanceTo(day + 1000);

      assertThat(second.windows.byTime().keySet()).startsWith(2000L, 3000L).hasSizeLessThan(10);
      assertThat(second.windows.texts()).startsWith("(a,1)", "(a,1)", "").endsWith("", "(b,1)");
      assertThat(second.totals.texts()).endsWith("(a,101)", "(a,101) (b,1)");
    }
  }

  @Test
  void runsThatAreCutOffLoseAndDoubleNothing() throws InterruptedException {
    for (int run = 0; run < 4; run++) {
      try (Run cutOff = new Run(run * 1500L)) {
        source.add("a");
        cutOff.job.advanceTo(run * 1500L + 1000);
        source.add("b", "a");
      }
    }
    try (Run last = new Run(6000)) {
      source.deliver("c");
      last.job.setClock(6500);
      last.job.context.stop();

      assertThat(last.totals.texts()).endsWith("(a,108) (b,4) (c,1)");
    }
  }

  @Test
  void anotherProgramIsRefusedAtTheStart() throws InterruptedException {
    try (Run first = new Run(0)) {
      first.job.advanceTo(1000);
      first.job.context.stop();
    }
    try (TestJob other = new TestJob("--checkpointDir=" + directory)) {
      other.context.beamStream(source).countByValue().print();

      assertThatThrownBy(other.context::start).hasMessageContaining("checkpoint");
    }
  }
}
