package dev.tidemark.examples;

import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.windowing.AfterProcessingTime;
import org.apache.beam.sdk.transforms.windowing.AfterWatermark;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.IntervalWindow;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.TimestampedValue;
import org.joda.time.Duration;
import org.joda.time.Instant;

/**
 * Counts clicks by the minute, with a trigger that reports early while a minute is still open. The
 * last click is out of order, and is counted in its own minute: 3 and 1. This input is complete
 * before an early result is due; {@code LateClick} shows the same trigger on a stream.
 */
public final class EarlyCounts {
  public static void main(String[] args) {
    Pipeline pipeline = Pipeline.create(PipelineOptionsFactory.fromArgs(args).create());
    pipeline
        .apply(
            "Clicks",
            Create.timestamped(
                click("00:01:00"), click("00:01:30"), click("00:02:00"), click("00:01:15")))
        .apply(
            "Minutes",
            Window.<String>into(FixedWindows.of(Duration.standardMinutes(1)))
                .triggering(
                    AfterWatermark.pastEndOfWindow()
                        .withEarlyFirings(
                            AfterProcessingTime.pastFirstElementInPane()
                                .plusDelayOf(Duration.standardSeconds(30))))
                .withAllowedLateness(Duration.ZERO)
                .discardingFiredPanes())
        .apply("Count", Count.perElement())
        .apply("Print", ParDo.of(new Print()));
    pipeline.run().waitUntilFinish();
  }

  private static TimestampedValue<String> click(String time) {
    return TimestampedValue.of("click", Instant.parse("1970-01-01T" + time + "Z"));
  }

  private static final class Print extends DoFn<KV<String, Long>, Void> {
    @ProcessElement
    public void process(@Element KV<String, Long> count, IntervalWindow window) {
      System.out.println("minute " + window.start().getMillis() / 60_000 + ": " + count.getValue());
    }
  }
}
