package dev.tidemark.examples;

import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.IntervalWindow;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.TimestampedValue;
import org.joda.time.Duration;
import org.joda.time.Instant;

/** Counts four clicks by the minute in which they happened: 2 and 2. */
public final class MinuteCounts {
  public static void main(String[] args) {
    Pipeline pipeline = Pipeline.create(PipelineOptionsFactory.fromArgs(args).create());
    pipeline
        .apply(
            "Clicks",
            Create.timestamped(
                click("00:01:00"), click("00:01:30"), click("00:02:00"), click("00:02:30")))
        .apply("Minutes", Window.into(FixedWindows.of(Duration.standardMinutes(1))))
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
