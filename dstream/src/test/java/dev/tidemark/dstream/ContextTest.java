package dev.tidemark.dstream;

import static dev.tidemark.dstream.Durations.milliseconds;
import static dev.tidemark.dstream.Durations.seconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tidemark.dstream.TestJob.Output;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.apache.beam.runners.direct.DirectRunner;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class ContextTest {
  private final TestJob job = new TestJob();
  private final JavaStreamingContext context = job.context;

  @AfterEach
  void stop() {
    job.close();
  }

  @Test
  void runsOnTidemarkUnlessToldOtherwise() {
    assertThat(context.pipeline().getOptions().getRunner().getSimpleName())
        .isEqualTo("TidemarkRunner");
    assertThat(new TestJob("--runner=DirectRunner").context.pipeline().getOptions().getRunner())
        .isEqualTo(DirectRunner.class);
  }

  @Test
  void takesFromAQueueOnlyOnceStartedAndAsItFills() throws InterruptedException {
    Queue<List<Integer>> queue = new ArrayDeque<>(List.of(List.of(1)));
    Output<Integer> output = job.record(context.queueStream(queue));
    job.setClock(5000);
    assertThat(context.awaitTerminationOrTimeout(0)).isFalse();
    assertThat(queue).hasSize(1);

    job.start();
    job.advanceTo(7000);
    synchronized (queue) {
      queue.add(List.of(2));
    }
    job.advanceTo(8000);

    assertThat(output.byTime()).containsOnlyKeys(6000L, 7000L, 8000L);
    assertThat(output.texts()).containsExactly("1", "", "2");
  }

  @Test
  void aGracefulStopOutputsTheOpenBatchAndNoLaterOne() throws InterruptedException {
    ListSource source = new ListSource();
    JavaDStream<String> words = context.beamStream(source);
    Output<?> windows = job.record(words.window(seconds(5)));
    Output<?> states =
        job.record(
            words
                .mapToPair(word -> new Tuple2<>(word, 1))
                .<Integer>updateStateByKey((ones, n) -> Optional.of(n.or(0) + ones.size())));
    job.start();
    source.deliver("a");
    job.advanceTo(1500);
    source.add("b");
    context.stop();

    assertThat(windows.texts()).containsExactly("a", "a b");
    assertThat(states.texts()).containsExactly("(a,1)", "(a,1) (b,1)");
    assertThat(context.getState()).isEqualTo(StreamingContextState.STOPPED);
    assertThat(context.awaitTerminationOrTimeout(0)).isTrue();
  }

  @Test
  void anAbruptStopDropsTheOpenBatch() throws InterruptedException {
    Output<?> output = job.record(job.input(List.of(1), List.of(2)));
    job.start();
    job.advanceTo(1500);
    context.stop(true, false);

    assertThat(output.texts()).containsExactly("1");
  }

  @Test
  void anOutputCanStopItsOwnContext() throws InterruptedException {
    job.input(List.of(1)).foreachBatch(rows -> context.stop());
    context.start();
    job.setClock(1000);

    assertThat(context.awaitTerminationOrTimeout(60_000)).isTrue();
  }

  @Test
  void endsByItselfAfterANumberOfBatches() throws InterruptedException {
    try (TestJob limited = new TestJob("--stopAfterBatches=2")) {
      Output<?> output = limited.record(limited.input(List.of(1), List.of(2), List.of(3)));
      limited.record(limited.context.beamStream(new ListSource()));
      limited.context.start();
      limited.setClock(9000);
      limited.context.awaitTermination();

      assertThat(output.texts()).containsExactly("1", "2");
    }
  }

  @Test
  void aFailureReachesTheWaiterWithItsOwnException() {
    job.input(List.of(1))
        .map(
            n -> {
              throw new IOException("no disk");
            })
        .print();
    context.start();
    job.setClock(1000);

    assertThatThrownBy(context::awaitTermination)
        .rootCause()
        .isInstanceOf(IOException.class)
        .hasMessage("no disk");
    assertThat(context.getState()).isEqualTo(StreamingContextState.STOPPED);
  }

  @Test
  void aWindowMustBeWholeBatches() {
    JavaDStream<Integer> numbers = job.input();
    String rule = " (1500 ms) must be a multiple of the slide duration of parent DStream (1000 ms)";

    assertThatIllegalArgumentException()
        .isThrownBy(() -> numbers.window(milliseconds(1500)))
        .withMessage("The window duration of windowed DStream" + rule);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> numbers.window(seconds(2), milliseconds(1500)))
        .withMessage("The slide duration of windowed DStream" + rule);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> numbers.window(seconds(0)))
        .withMessageContaining("(0 ms) must be a positive multiple");
  }

  @Test
  void streamsThatMeetMustShareASlideAndAContext() {
    JavaPairDStream<String, Integer> fast = job.pairs();
    JavaPairDStream<String, Integer> slow = fast.window(seconds(2), seconds(2));
    String message = "Some of the DStreams have different slide durations: 1000 ms and 2000 ms";

    assertThatIllegalArgumentException().isThrownBy(() -> fast.union(slow)).withMessage(message);
    assertThatIllegalArgumentException().isThrownBy(() -> fast.join(slow)).withMessage(message);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> fast.union(new TestJob().pairs()))
        .withMessageContaining("different contexts");
  }

  @Test
  void startsOnceAndOnlyWithAnOutput() {
    JavaDStream<Integer> numbers = job.input();
    assertThatIllegalArgumentException()
        .isThrownBy(context::start)
        .withMessageStartingWith("No output operations registered, so nothing to execute");

    job.record(numbers);
    context.start();
    context.start();
    assertThat(context.getState()).isEqualTo(StreamingContextState.ACTIVE);
    String message =
        "Adding new inputs, transformations, and output operations after starting a context is not"
            + " supported";
    assertThatIllegalStateException().isThrownBy(() -> numbers.map(n -> n)).withMessage(message);
    assertThatIllegalStateException().isThrownBy(numbers::print).withMessage(message);
    assertThatIllegalStateException().isThrownBy(job::pairs).withMessage(message);

    context.stop();
    assertThatIllegalStateException()
        .isThrownBy(context::start)
        .withMessage("StreamingContext has already been stopped");
  }
}
