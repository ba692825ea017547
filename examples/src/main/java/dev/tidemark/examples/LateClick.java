package dev.tidemark.examples;

import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.testing.TestStream;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.windowing.AfterPane;
import org.apache.beam.sdk.transforms.windowing.AfterProcessingTime;
import org.apache.beam.sdk.transforms.windowing.AfterWatermark;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.IntervalWindow;
import org.apache.beam.sdk.transforms.windowing.PaneInfo;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.TimestampedValue;
import org.joda.time.Duration;
import org.joda.time.Instant;

/**
 * A click that arrives after the watermark has passed its minute. Allowed lateness lets it count,
 * in a late pane. Panes are discarding, so each holds only what is new, and a minute's panes add up
 * to its total: 3 and 1. Add {@code --explain=table} to see why each came out when it did.
 */
public final class LateClick {
  public static void main(String[] args) {
    TestStream<String> clicks =
        TestStream.create(StringUtf8Coder.of())
            .addElements(click("00:01:00"))
            .advanceProcessingTime(Duration.standardSeconds(31))
            .addElements(click("00:01:30"), click("00:02:00"))
            .advanceWatermarkTo(at("00:02:10"))
            .addElements(click("00:01:15"))
            .advanceWatermarkToInfinity();

    Pipeline pipeline = Pipeline.create(PipelineOptionsFactory.fromArgs(args).create());
    pipeline
        .apply("Clicks", clicks)
        .apply(
            "Minutes",
            Window.<String>into(FixedWindows.of(Duration.standardMinutes(1)))
                .triggering(
                    AfterWatermark.pastEndOfWindow()
                        .withEarlyFirings(
                            AfterProcessingTime.pastFirstElementInPane()
                                .plusDelayOf(Duration.standardSeconds(30)))
                        .withLateFirings(AfterPane.elementCountAtLeast(1)))
                .withAllowedLateness(Duration.standardMinutes(1))
                .discardingFiredPanes())
        .apply("Count", Count.perElement())
        .apply("Print", ParDo.of(new Print()));
    pipeline.run().waitUntilFinish();
  }

  private static Instant at(String time) {
    return Instant.parse("1970-01-01T" + time + "Z");
  }

  private static TimestampedValue<String> click(String time) {
    return TimestampedValue.of("click", at(time));
  }

  private static final class Print extends DoFn<KV<String, Long>, Void> {
    @ProcessElement
    public void process(@Element KV<String, Long> count, IntervalWindow window, PaneInfo pane) {
      long minute = window.start().getMillis() / 60_000;
      System.out.println("minute " + minute + ": " + count.getValue() + " " + pane.getTiming());
    }
  }
}
