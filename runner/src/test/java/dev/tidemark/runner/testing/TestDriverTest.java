package dev.tidemark.runner.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.joda.time.Duration.standardSeconds;
import static org.joda.time.Instant.ofEpochSecond;

import dev.tidemark.runner.TidemarkOptions;
import dev.tidemark.runner.inspect.JobListener;
import dev.tidemark.runner.inspect.ReportRequest;
import dev.tidemark.runner.inspect.StateRow;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.function.BooleanSupplier;
import org.apache.beam.sdk.Pipeline.PipelineExecutionException;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.Keys;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.windowing.AfterProcessingTime;
import org.apache.beam.sdk.transforms.windowing.AfterWatermark;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.IntervalWindow;
import org.apache.beam.sdk.transforms.windowing.PaneInfo;
import org.apache.beam.sdk.transforms.windowing.Repeatedly;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.joda.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class TestDriverTest {
  private static final IntervalWindow FIRST =
      new IntervalWindow(ofEpochSecond(0), ofEpochSecond(10));
  private static final Window<String> TEN_SECONDS =
      Window.into(FixedWindows.of(standardSeconds(10)));

  private final TestDriver driver = TestDriver.create();
  private final TestInput<String> words = driver.input("Words", StringUtf8Coder.of());

  @AfterEach
  void close() {
    driver.close();
  }

  private TestOutput<KV<String, Long>> count(PCollection<String> rows, Window<String> window) {
    return driver.output(rows.apply(window).apply("Count", Count.perElement()));
  }

  @Test
  void theWatermarkClosesAWindow() {
    var counts = count(words.rows(), TEN_SECONDS);

    words
        .add("a", ofEpochSecond(1))
        .add("a", ofEpochSecond(2))
        .advanceWatermarkTo(ofEpochSecond(9));
    counts.assertNothing();
    TestStep step = driver.step("Count");
    step.assertWatermark(ofEpochSecond(9)).assertState(FIRST, KV.of("a", 2L));
    assertThat(step.state().get(0).waitsFor()).contains(new StateRow.ForWatermark(FIRST.end()));

    words.advanceWatermarkTo(ofEpochSecond(10));
    counts.assertNext(KV.of("a", 2L));
    step.assertNoState().assertDropped(0);

    words.add("b", ofEpochSecond(3));
    counts.assertNothing();
    assertThat(step.assertDropped(1).dropped().get(0).key()).isEqualTo("b");
  }

  @Test
  void processingTimeFiresAnEarlyPane() {
    var early = AfterProcessingTime.pastFirstElementInPane().plusDelayOf(standardSeconds(5));
    var counts =
        count(
            words.rows(),
            TEN_SECONDS
                .triggering(AfterWatermark.pastEndOfWindow().withEarlyFirings(early))
                .withAllowedLateness(Duration.ZERO)
                .accumulatingFiredPanes());

    words.add("a", ofEpochSecond(1));
    driver.advanceProcessingTime(standardSeconds(4));
    counts.assertNothing();
    driver.advanceProcessingTime(standardSeconds(2));

    assertThat(driver.processingTime()).isEqualTo(ofEpochSecond(6));
    assertThat(counts.take())
        .singleElement()
        .satisfies(
            row -> {
              assertThat(row.getWindow()).isEqualTo(FIRST);
              assertThat(row.getPaneInfo().getTiming()).isEqualTo(PaneInfo.Timing.EARLY);
            });
  }

  @Test
  void theSlowerInputHoldsTheWatermarkUntilTheEnd() {
    TestInput<String> slow = driver.input("Slow", StringUtf8Coder.of());
    var both = PCollectionList.of(words.rows()).and(slow.rows()).apply(Flatten.pCollections());
    var counts = count(both, TEN_SECONDS);

    words.add("a", ofEpochSecond(1)).advanceWatermarkTo(ofEpochSecond(50));
    slow.advanceWatermarkTo(ofEpochSecond(4));
    assertThat(driver.step("Count").assertWatermark(ofEpochSecond(4)).holder().step())
        .startsWith("Slow");

    assertThat(driver.finish().getState()).isEqualTo(PipelineResult.State.DONE);
    counts.assertNext(KV.of("a", 1L));
  }

  @Test
  void assertionsFailAndSayWhatDiffers() {
    var counts = count(words.rows(), TEN_SECONDS);
    words.add("a", ofEpochSecond(1));
    TestStep step = driver.step("Count");

    assertThatThrownBy(() -> step.assertState(FIRST, KV.of("a", 2L)))
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll("missing:    [KV{a, 2}]", "unexpected: [KV{a, 1}]");
    assertThatThrownBy(step::assertNoState).isInstanceOf(AssertionError.class);
    assertThatThrownBy(() -> step.assertDropped(1)).isInstanceOf(AssertionError.class);
    assertThatThrownBy(() -> step.assertWatermark(FIRST.end())).hasMessageContaining("Words");
    words.advanceWatermarkTo(FIRST.end());
    assertThatThrownBy(() -> counts.assertNext(KV.of("a", 1L), KV.of("a", 1L)))
        .hasMessageContaining("missing:    [KV{a, 1}]");
  }

  @Test
  void misuseIsNamed() {
    count(words.rows(), TEN_SECONDS);
    words.advanceWatermarkTo(ofEpochSecond(5));

    assertThatThrownBy(() -> words.advanceWatermarkTo(ofEpochSecond(4)))
        .hasMessageContaining("cannot go back");
    assertThatThrownBy(() -> driver.step("Cuont")).hasMessageContainingAll("Cuont", "Count");
    assertThatThrownBy(() -> driver.output(words.rows())).hasMessageContaining("first move");
  }

  @Test
  void aFailureComesOutOfTheMoveThatCausedIt() {
    words.rows().apply(MapElements.into(TypeDescriptors.integers()).via(Integer::parseInt));

    words.add("1", ofEpochSecond(1));
    assertThatThrownBy(() -> words.add("one", ofEpochSecond(2)))
        .isInstanceOf(PipelineExecutionException.class)
        .hasRootCauseInstanceOf(NumberFormatException.class);
  }

  private static Window<String> after(long seconds) {
    return Window.<String>configure()
        .triggering(
            Repeatedly.forever(
                AfterProcessingTime.pastFirstElementInPane().plusDelayOf(standardSeconds(seconds))))
        .discardingFiredPanes();
  }

  /** Keeps the job inside a batch until the test has moved the clock. */
  private static final class MidBatch implements JobListener {
    final CountDownLatch inside = new CountDownLatch(1);
    volatile BooleanSupplier moved;

    @Override
    public ReportRequest request() {
      if (moved != null) {
        inside.countDown();
        while (!moved.getAsBoolean()) {
          Thread.onSpinWait();
        }
      }
      return ReportRequest.NONE;
    }
  }

  @Test
  void processingTimeMovesOnlyBetweenBatches() throws InterruptedException {
    MidBatch pause = new MidBatch();
    TidemarkOptions options = PipelineOptionsFactory.as(TidemarkOptions.class);
    options.setJobListeners(List.of(pause));
    try (TestDriver paused = TestDriver.create(options)) {
      TestInput<String> input = paused.input("Words", StringUtf8Coder.of());
      PCollection<String> first =
          input
              .rows()
              .apply("Ten", after(10))
              .apply("First", Count.perElement())
              .apply(Keys.create());
      var second = paused.output(first.apply("Five", after(5)).apply("Second", Count.perElement()));
      input.add("a", ofEpochSecond(1));

      pause.moved = () -> paused.processingTime().getMillis() > 0;
      pause.inside.await();
      paused.advanceProcessingTime(standardSeconds(11));
      second.assertNothing();
      paused.advanceProcessingTime(standardSeconds(6));
      second.assertNext(KV.of("a", 1L));
    }
  }
}
