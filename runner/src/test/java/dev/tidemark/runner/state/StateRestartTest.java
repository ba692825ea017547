package dev.tidemark.runner.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.runner.checkpoint.CheckpointSummary;
import dev.tidemark.runner.support.Directories;
import dev.tidemark.runner.support.Feed;
import dev.tidemark.runner.support.Jobs;
import dev.tidemark.runner.support.Sink;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.state.BagState;
import org.apache.beam.sdk.state.StateSpec;
import org.apache.beam.sdk.state.StateSpecs;
import org.apache.beam.sdk.state.TimeDomain;
import org.apache.beam.sdk.state.Timer;
import org.apache.beam.sdk.state.TimerSpec;
import org.apache.beam.sdk.state.TimerSpecs;
import org.apache.beam.sdk.testing.TestStream;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TimestampedValue;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.joda.time.Duration;
import org.joda.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Restarts change nothing that a stateful DoFn sees. {@code -Dseeds=200} tries more streams. */
class StateRestartTest {
  @TempDir Path directory;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("seeds", 2));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void restartsLeaveTheOutputAsItIs(int seed) {
    List<String> expected = run(seed, Jobs::run);
    for (String kind : List.of("event of", "clock of", "tag", "expiry of", "sorted")) {
      assertThat(expected).anyMatch(line -> line.contains(kind));
    }
    for (int batches : new int[] {1, 3}) {
      Path checkpoints = directory.resolve("every-" + batches);
      assertThat(run(seed, pipeline -> Jobs.runWithRestarts(pipeline, checkpoints, batches)))
          .isEqualTo(expected);
      assertThat(CheckpointSummary.read(checkpoints).steps())
          .allMatch(step -> step.stateRows() == 0);
      assertThat(Directories.names(checkpoints)).containsExactly("checkpoint", "lock");
    }
  }

  @Test
  void everyKeysClockTimerFiresWhenItsWindowExpires() {
    Pipeline pipeline = Jobs.pipeline("--workers=1");
    Integer[] rows = IntStream.range(0, 2000).boxed().toArray(Integer[]::new);
    Sink<Integer> fired =
        Sink.of(
            new Feed()
                .batch(0, rows)
                .end()
                .into(pipeline)
                .apply(
                    WithKeys.<Integer, Integer>of(n -> n).withKeyType(TypeDescriptors.integers()))
                .apply(ParDo.of(new NextYear())));
    Jobs.run(pipeline);
    assertThat(fired.values().stream().sorted()).containsExactly(rows);
  }

  private static List<String> run(int seed, Consumer<Pipeline> runner) {
    Pipeline pipeline = Jobs.pipeline();
    PCollection<KV<Integer, Integer>> rows =
        pipeline
            .apply(stream(new Random(seed)))
            .apply(
                Window.<KV<Integer, Integer>>into(FixedWindows.of(Duration.millis(160)))
                    .withAllowedLateness(Duration.millis(24))
                    .discardingFiredPanes());
    List<Sink<String>> sinks =
        List.of(
            Sink.of(rows.apply("Plain", ParDo.of(new RandomStateFn()))),
            Sink.of(rows.apply("Expiring", ParDo.of(new Expiring()))),
            Sink.of(rows.apply("Sorted", ParDo.of(new Sorted()))));
    runner.accept(pipeline);
    return sinks.stream()
        .flatMap(sink -> sink.rows().stream().map(row -> sinks.indexOf(sink) + " " + row))
        .sorted()
        .toList();
  }

  private static TestStream<KV<Integer, Integer>> stream(Random random) {
    var stream = TestStream.create(KvCoder.of(VarIntCoder.of(), VarIntCoder.of()));
    long watermark = 64;
    for (int event = 0; event < 20; event++) {
      int kind = event < 2 ? 0 : random.nextInt(5);
      long step = (1L + random.nextInt(8)) * RandomStateFn.TICK;
      if (kind == 3) {
        watermark += step;
        stream = stream.advanceWatermarkTo(Instant.ofEpochMilli(watermark));
      } else if (kind == 4) {
        stream = stream.advanceProcessingTime(Duration.millis(step));
      } else {
        stream = addRows(stream, random, watermark);
      }
    }
    return stream.advanceWatermarkToInfinity();
  }

  @SuppressWarnings("unchecked")
  private static TestStream.Builder<KV<Integer, Integer>> addRows(
      TestStream.Builder<KV<Integer, Integer>> stream, Random random, long watermark) {
    var rows = (TimestampedValue<KV<Integer, Integer>>[]) new TimestampedValue<?>[16];
    Arrays.setAll(
        rows,
        i ->
            TimestampedValue.of(
                KV.of(random.nextInt(5), random.nextInt()),
                Instant.ofEpochMilli(watermark - 40 + random.nextInt(120))));
    return stream.addElements(rows[0], Arrays.copyOfRange(rows, 1, rows.length));
  }

  /** With a callback at expiry, a key that holds nothing must be remembered too. */
  static final class Expiring extends RandomStateFn {
    private static final long serialVersionUID = 1;

    @OnWindowExpiration
    public void onExpiry(@Key Integer key, OutputReceiver<String> out) {
      out.output("expiry of " + key);
    }
  }

  static final class Sorted extends DoFn<KV<Integer, Integer>, String> {
    private static final long serialVersionUID = 1;

    @StateId("seen")
    private final StateSpec<BagState<Integer>> seenSpec = StateSpecs.bag();

    @RequiresTimeSortedInput
    @ProcessElement
    public void process(
        @Element KV<Integer, Integer> row, @StateId("seen") BagState<Integer> seen) {
      seen.add(row.getValue());
    }

    @OnWindowExpiration
    public void onExpiry(@StateId("seen") BagState<Integer> seen, OutputReceiver<String> out) {
      out.output("sorted " + seen.read());
    }
  }

  static final class NextYear extends DoFn<KV<Integer, Integer>, Integer> {
    private static final long serialVersionUID = 1;

    @TimerId("clock")
    private final TimerSpec clockSpec = TimerSpecs.timer(TimeDomain.PROCESSING_TIME);

    @ProcessElement
    public void process(@TimerId("clock") Timer clock) {
      clock.offset(Duration.standardDays(365)).setRelative();
    }

    @OnTimer("clock")
    public void onClock(@Key Integer key, OutputReceiver<Integer> out) {
      out.output(key);
    }
  }
}
