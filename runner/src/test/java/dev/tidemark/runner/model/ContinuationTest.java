package dev.tidemark.runner.model;

import static dev.tidemark.runner.model.Streams.at;
import static dev.tidemark.runner.model.Streams.keys;
import static dev.tidemark.runner.model.Streams.time;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.runner.support.Jobs;
import dev.tidemark.runner.support.Sink;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.Sum;
import org.apache.beam.sdk.transforms.windowing.AfterProcessingTime;
import org.apache.beam.sdk.transforms.windowing.AfterWatermark;
import org.joda.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The trigger that a second grouping inherits from the first. */
class ContinuationTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 60})
  void panesKeepTheirTimingThroughASecondGrouping(int latenessSeconds) {
    Pipeline pipeline = Jobs.pipeline();
    var sink =
        Sink.of(
            pipeline
                .apply(
                    keys()
                        .addElements(at("a", 1))
                        .advanceProcessingTime(Duration.standardSeconds(1))
                        .addElements(at("a", 2), at("a", 3))
                        .advanceWatermarkTo(time(10))
                        .advanceWatermarkToInfinity())
                .apply(
                    Streams.<String>fixed(10)
                        .triggering(
                            AfterWatermark.pastEndOfWindow()
                                .withEarlyFirings(AfterProcessingTime.pastFirstElementInPane())
                                .withLateFirings(AfterProcessingTime.pastFirstElementInPane()))
                        .withAllowedLateness(Duration.standardSeconds(latenessSeconds))
                        .discardingFiredPanes())
                .apply(Count.perElement())
                .apply(Sum.longsPerKey()));
    Jobs.run(pipeline);
    assertThat(sink.rows())
        .map(row -> row.getPaneInfo().getTiming() + " " + row.getValue().getValue())
        .containsExactly("EARLY 1", "ON_TIME 2");
  }
}
