package dev.tidemark.bench.beam;

import dev.tidemark.bench.workload.Digest;
import dev.tidemark.bench.workload.Event;
import dev.tidemark.bench.workload.Events;
import dev.tidemark.bench.workload.Median;
import dev.tidemark.bench.workload.Settings;
import dev.tidemark.bench.workload.Windows;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Sum;
import org.apache.beam.sdk.transforms.join.CoGbkResult;
import org.apache.beam.sdk.transforms.join.CoGroupByKey;
import org.apache.beam.sdk.transforms.join.KeyedPCollectionTuple;
import org.apache.beam.sdk.transforms.windowing.AfterPane;
import org.apache.beam.sdk.transforms.windowing.AfterProcessingTime;
import org.apache.beam.sdk.transforms.windowing.AfterWatermark;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.PaneInfo;
import org.apache.beam.sdk.transforms.windowing.Sessions;
import org.apache.beam.sdk.transforms.windowing.SlidingWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TupleTag;
import org.joda.time.Duration;

/** The jobs over the stream of events. */
final class StreamJobs {
  private static final TupleTag<Long> LEFT = new TupleTag<>("left");
  private static final TupleTag<Long> RIGHT = new TupleTag<>("right");

  private StreamJobs() {}

  static void sum(Pipeline pipeline, Settings settings) {
    PCollection<Event> events = read(pipeline, Events.of(settings));
    if (settings.has("pricing")) {
      events = PricingSteps.apply(events);
    }
    switch (settings.text("key", "long")) {
      case "long" -> sum(Keyed.byUser(events), settings);
      case "string" -> sum(Keyed.byName(events), settings);
      case "record" -> sum(Keyed.byAccount(events), settings);
      case "row" -> sum(Keyed.byRow(events), settings);
      default -> throw settings.unknown("key");
    }
  }

  private static <K> void sum(PCollection<KV<K, Long>> amounts, Settings settings) {
    amounts
        .apply(window(settings))
        .apply("Sum", Sum.longsPerKey())
        .apply("Digest", ParDo.of(new DigestSums<>()));
  }

  static void median(Pipeline pipeline, Settings settings) {
    Keyed.byUser(read(pipeline, Events.of(settings)))
        .apply(window(settings))
        .apply(GroupByKey.create())
        .apply("Digest", ParDo.of(new DigestMedians()));
  }

  static void join(Pipeline pipeline, Settings settings) {
    Events events = Events.of(settings);
    KeyedPCollectionTuple.of(LEFT, Keyed.byUser(read(pipeline, events)).apply(window(settings)))
        .and(RIGHT, Keyed.byUser(read(pipeline, events.other())).apply(window(settings)))
        .apply(CoGroupByKey.create())
        .apply("Digest", ParDo.of(new DigestPairs()));
  }

  static void timers(Pipeline pipeline, Settings settings) {
    Keyed.byUser(read(pipeline, Events.of(settings)))
        .apply("SumOnTimers", ParDo.of(new SumOnTimers(Windows.of(settings))));
  }

  private static PCollection<Event> read(Pipeline pipeline, Events events) {
    return pipeline.apply("Events", Read.from(new EventSource(events)));
  }

  private static <T> Window<T> window(Settings settings) {
    Windows windows = Windows.of(settings);
    Duration size = Duration.millis(windows.size());
    Window<T> window =
        switch (windows.kind()) {
          case FIXED -> Window.into(FixedWindows.of(size));
          case SLIDING ->
              Window.into(SlidingWindows.of(size).every(Duration.millis(windows.slide())));
          case SESSION -> Window.into(Sessions.withGapDuration(size));
        };
    if (!settings.has("early")) {
      return window;
    }
    return window
        .triggering(
            AfterWatermark.pastEndOfWindow()
                .withEarlyFirings(
                    AfterProcessingTime.pastFirstElementInPane()
                        .plusDelayOf(Duration.millis(settings.number("early"))))
                .withLateFirings(AfterPane.elementCountAtLeast(1)))
        .withAllowedLateness(Duration.millis(settings.number("lateness")))
        .accumulatingFiredPanes();
  }

  /** Early panes depend on the wall clock, so they are left out of the digest. */
  static final class DigestSums<K> extends DoFn<KV<K, Long>, Void> {
    @ProcessElement
    public void process(@Element KV<K, Long> sum, BoundedWindow window, PaneInfo pane) {
      if (pane.getTiming() != PaneInfo.Timing.EARLY) {
        Digest.add(Keyed.plain(sum.getKey()), end(window), sum.getValue());
      }
    }
  }

  static final class DigestMedians extends DoFn<KV<Long, Iterable<Long>>, Void> {
    @ProcessElement
    public void process(@Element KV<Long, Iterable<Long>> group, BoundedWindow window) {
      Digest.add(group.getKey(), end(window), Median.of(group.getValue(), Long::longValue));
    }
  }

  static final class DigestPairs extends DoFn<KV<Long, CoGbkResult>, Void> {
    @ProcessElement
    public void process(@Element KV<Long, CoGbkResult> group, BoundedWindow window) {
      for (long left : group.getValue().getAll(LEFT)) {
        for (long right : group.getValue().getAll(RIGHT)) {
          Digest.add(group.getKey(), end(window), left << 32 | right);
        }
      }
    }
  }

  private static long end(BoundedWindow window) {
    return window.maxTimestamp().getMillis() + 1;
  }
}
