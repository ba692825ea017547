package dev.tidemark.runner.model;

import static dev.tidemark.runner.model.Streams.at;
import static dev.tidemark.runner.model.Streams.fixed;
import static dev.tidemark.runner.model.Streams.keys;
import static dev.tidemark.runner.model.Streams.results;
import static dev.tidemark.runner.model.Streams.sessions;
import static dev.tidemark.runner.model.Streams.time;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.runner.TidemarkResult;
import dev.tidemark.runner.inspect.BatchReport;
import dev.tidemark.runner.inspect.StateRow;
import dev.tidemark.runner.support.Feed;
import dev.tidemark.runner.support.Jobs;
import dev.tidemark.runner.support.Sink;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.state.TimeDomain;
import org.apache.beam.sdk.state.Timer;
import org.apache.beam.sdk.state.TimerSpec;
import org.apache.beam.sdk.state.TimerSpecs;
import org.apache.beam.sdk.testing.TestStream;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Sum;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.transforms.windowing.AfterPane;
import org.apache.beam.sdk.transforms.windowing.Repeatedly;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.joda.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Faults that users of other stream processors have reported. */
@Timeout(120)
class FieldCasesTest {
  private final Pipeline pipeline = Jobs.pipeline();

  private Sink<KV<String, Long>> count(TestStream.Builder<String> rows, Window<String> window) {
    return Sink.of(
        pipeline.apply(rows.advanceWatermarkToInfinity()).apply(window).apply(Count.perElement()));
  }

  @Test
  void theLastWindowIsShownAsPendingAndDrainEmitsIt() {
    var sink =
        Sink.of(
            new Feed()
                .batch(2000, 1000, 2000)
                .into(pipeline)
                .apply(fixed(10))
                .apply(WithKeys.of("a"))
                .apply(Count.perKey()));
    List<BatchReport> reports = new CopyOnWriteArrayList<>();
    TidemarkResult result = Jobs.start(pipeline, Jobs.recording(reports));
    result.awaitIdle();
    List<String> early = results(sink);
    List<StateRow> state = reports.get(reports.size() - 1).operators().get(0).state().rows();

    assertThat(result.drain()).isEqualTo(PipelineResult.State.DRAINED);
    assertThat(early).isEmpty();
    assertThat(state).hasSize(1);
    assertThat(state.get(0).waitsFor()).contains(new StateRow.ForWatermark(time(10)));
    assertThat(results(sink)).containsExactly("a [0,10) = 2");
  }

  @Test
  void aLateRowOfASessionIsCountedAndShown() {
    var sink =
        count(
            keys().addElements(at("a", 1)).advanceWatermarkTo(time(20)).addElements(at("a", 2)),
            sessions(5));
    List<BatchReport> reports = new CopyOnWriteArrayList<>();
    TidemarkResult result = Jobs.run(pipeline, Jobs.recording(reports));
    assertThat(results(sink)).containsExactly("a [1,6) = 1");
    assertThat(result.droppedRows().values()).containsExactly(1L);
    assertThat(
            reports.stream().flatMap(report -> report.operators().get(0).dropped().rows().stream()))
        .hasSize(1);
  }

  @Test
  void aRowAtTheWatermarkIsKept() {
    var sink =
        count(
            keys().addElements(at("a", 5)).advanceWatermarkTo(time(5)).addElements(at("a", 5)),
            fixed(10));
    Jobs.run(pipeline);
    assertThat(results(sink)).containsExactly("a [0,10) = 2");
  }

  @Test
  void theRemainderComesOutAtExpiry() {
    var sink =
        count(
            keys().addElements(at("a", 1), at("a", 2), at("a", 3), at("a", 4)),
            Streams.<String>fixed(10)
                .triggering(Repeatedly.forever(AfterPane.elementCountAtLeast(5)))
                .withAllowedLateness(Duration.ZERO)
                .discardingFiredPanes());
    Jobs.run(pipeline);
    assertThat(results(sink)).containsExactly("a [0,10) = 4");
    assertThat(sink.rows().get(0).getPaneInfo().isLast()).isTrue();
  }

  @Test
  void sessionsMergeWithinAKeyOnly() {
    var sink =
        count(
            keys()
                .addElements(at("a", 0), at("a", 8), at("b", 3))
                .advanceWatermarkTo(time(4))
                .addElements(at("a", 4)),
            sessions(5));
    Jobs.run(pipeline);
    assertThat(results(sink)).containsExactlyInAnyOrder("a [0,13) = 3", "b [3,8) = 1");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void touchingSessionsStayApart(boolean watermarkFirst) {
    TestStream.Builder<String> first = keys().addElements(at("a", 1));
    var sink =
        count(
            watermarkFirst
                ? first.advanceWatermarkTo(time(3)).addElements(at("a", 3))
                : first.addElements(at("a", 3)).advanceWatermarkTo(time(3)),
            sessions(2));
    Jobs.run(pipeline);
    assertThat(results(sink)).containsExactlyInAnyOrder("a [1,3) = 1", "a [3,5) = 1");
  }

  @Test
  void chainedWindowsDropNothing() {
    var sink =
        Sink.of(
            pipeline
                .apply(
                    keys()
                        .addElements(at("a", 1), at("a", 2))
                        .advanceWatermarkTo(time(6))
                        .addElements(at("a", 7))
                        .advanceWatermarkTo(time(20))
                        .advanceWatermarkToInfinity())
                .apply("Five", fixed(5))
                .apply(Count.perElement())
                .apply("Ten", fixed(10))
                .apply(Sum.longsPerKey()));
    assertThat(Jobs.run(pipeline).droppedRows()).isEmpty();
    assertThat(results(sink)).containsExactly("a [0,10) = 3");
  }

  static final class Reminder extends DoFn<KV<String, Integer>, String> {
    private static final long serialVersionUID = 1;

    @TimerId("event")
    @SuppressWarnings("unused") // Beam reads it.
    private final TimerSpec eventSpec = TimerSpecs.timer(TimeDomain.EVENT_TIME);

    @TimerId("clock")
    @SuppressWarnings("unused") // Beam reads it.
    private final TimerSpec clockSpec = TimerSpecs.timer(TimeDomain.PROCESSING_TIME);

    @ProcessElement
    public void process(@TimerId("event") Timer event, @TimerId("clock") Timer clock) {
      event.set(time(1_000_000));
      clock.offset(Duration.standardDays(1)).setRelative();
    }

    @OnTimer("event")
    public void onEvent(OutputReceiver<String> out) {
      out.output("event");
    }

    @OnTimer("clock")
    public void onClock(OutputReceiver<String> out) {
      out.output("clock");
    }
  }

  @Test
  void timersPastTheEndOfInputFire() {
    var sink =
        Sink.of(
            pipeline
                .apply(Create.timestamped(at(KV.of("a", 1), 1)))
                .apply(ParDo.of(new Reminder())));
    Jobs.run(pipeline);
    assertThat(sink.values()).containsExactlyInAnyOrder("event", "clock");
  }
}
