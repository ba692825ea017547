package dev.tidemark.runner.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.runner.support.Jobs;
import dev.tidemark.runner.support.Sink;
import java.nio.file.Path;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.state.StateSpec;
import org.apache.beam.sdk.state.StateSpecs;
import org.apache.beam.sdk.state.ValueState;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Sum;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.transforms.WithTimestamps;
import org.apache.beam.sdk.transforms.windowing.SlidingWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.joda.time.Duration;
import org.joda.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rows that bear the last time of the global window, as the results of a batch job do. */
final class EndOfTimeTest {
  @TempDir Path directory;
  private final Pipeline pipeline = Jobs.pipeline("--workers=2");

  @Test
  void slidingWindowsThatEndAfterTheEndOfTimeFire() {
    var sink =
        Sink.of(
            pipeline
                .apply(Create.of(1))
                .apply("All", Sum.integersGlobally())
                .apply(
                    Window.into(
                        SlidingWindows.of(Duration.standardDays(7))
                            .every(Duration.standardDays(1))))
                .apply(WithKeys.of(0))
                .apply(Sum.integersPerKey()));
    Jobs.run(pipeline);
    assertThat(sink.values()).hasSize(7);
  }

  static final class Pass extends DoFn<KV<Integer, Integer>, Integer> {
    @SuppressWarnings("unused")
    @StateId("unused")
    private final StateSpec<ValueState<Integer>> unused = StateSpecs.value(VarIntCoder.of());

    @ProcessElement
    public void process(@Element KV<Integer, Integer> row, OutputReceiver<Integer> out) {
      out.output(row.getValue());
    }
  }

  static final class Stable extends DoFn<Integer, Integer> {
    @RequiresStableInput
    @ProcessElement
    public void process(@Element Integer row, OutputReceiver<Integer> out) {
      out.output(row);
    }
  }

  @SuppressWarnings("deprecation")
  @Test
  void boundedRowsAreNeverLateAtAStatefulDoFn() {
    Jobs.options(pipeline).setCheckpointDir(directory.toString());
    var sink =
        Sink.of(
            pipeline
                .apply(Create.of(1, 2))
                .apply(Sum.integersGlobally())
                .apply(ParDo.of(new Stable()))
                .apply(
                    WithTimestamps.<Integer>of(n -> Instant.ofEpochSecond(n))
                        .withAllowedTimestampSkew(Duration.millis(Long.MAX_VALUE)))
                .apply(Streams.fixed(10))
                .apply(WithKeys.of(0))
                .apply(ParDo.of(new Pass())));
    Jobs.run(pipeline);
    assertThat(sink.values()).containsExactly(3);
  }
}
