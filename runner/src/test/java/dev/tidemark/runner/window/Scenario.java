package dev.tidemark.runner.window;

import dev.tidemark.runner.support.Concatenate;
import java.util.Collection;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.StreamSupport;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.testing.TestStream;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.transforms.windowing.AfterAll;
import org.apache.beam.sdk.transforms.windowing.AfterEach;
import org.apache.beam.sdk.transforms.windowing.AfterFirst;
import org.apache.beam.sdk.transforms.windowing.AfterPane;
import org.apache.beam.sdk.transforms.windowing.AfterProcessingTime;
import org.apache.beam.sdk.transforms.windowing.AfterWatermark;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.DefaultTrigger;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.GlobalWindows;
import org.apache.beam.sdk.transforms.windowing.IntervalWindow;
import org.apache.beam.sdk.transforms.windowing.MergeOverlappingIntervalWindows;
import org.apache.beam.sdk.transforms.windowing.Never;
import org.apache.beam.sdk.transforms.windowing.PaneInfo;
import org.apache.beam.sdk.transforms.windowing.Repeatedly;
import org.apache.beam.sdk.transforms.windowing.Sessions;
import org.apache.beam.sdk.transforms.windowing.SlidingWindows;
import org.apache.beam.sdk.transforms.windowing.TimestampCombiner;
import org.apache.beam.sdk.transforms.windowing.Trigger;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.transforms.windowing.WindowFn;
import org.apache.beam.sdk.transforms.windowing.WindowMappingFn;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TimestampedValue;
import org.apache.beam.sdk.values.WindowingStrategy;
import org.apache.beam.sdk.values.WindowingStrategy.AccumulationMode;
import org.joda.time.Duration;
import org.joda.time.Instant;

/** A random windowing strategy and a random script of rows and clock moves, from one seed. */
final class Scenario {
  final long seed;
  final boolean combining;
  final WindowingStrategy<Object, BoundedWindow> windowing;
  final TestStream<KV<String, Integer>> stream;
  private final Random random;

  @SuppressWarnings("unchecked")
  Scenario(long seed) {
    this.seed = seed;
    this.random = new Random(new SplittableRandom(seed).nextLong());
    this.combining = random.nextInt(3) > 0;
    long lateness = random.nextBoolean() ? 0 : 1 + random.nextInt(25);
    WindowFn<Object, ?> windows = windows();
    Trigger trigger = trigger(lateness);
    while (windows instanceof GlobalWindows && trigger instanceof DefaultTrigger) {
      trigger = trigger(lateness);
    }
    this.windowing =
        (WindowingStrategy<Object, BoundedWindow>)
            WindowingStrategy.of(windows)
                .withTrigger(trigger)
                .withAllowedLateness(Duration.millis(lateness))
                .withMode(
                    pick(
                        AccumulationMode.ACCUMULATING_FIRED_PANES,
                        AccumulationMode.DISCARDING_FIRED_PANES))
                .withTimestampCombiner(
                    random.nextBoolean()
                        ? TimestampCombiner.END_OF_WINDOW
                        : pick(TimestampCombiner.values()))
                .withClosingBehavior(pick(Window.ClosingBehavior.values()))
                .withOnTimeBehavior(pick(Window.OnTimeBehavior.values()));
    this.stream = script();
  }

  @SafeVarargs
  private <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private Duration millis(int least, int most) {
    return Duration.millis(least + random.nextInt(most - least + 1));
  }

  private WindowFn<Object, ?> windows() {
    return switch (random.nextInt(8)) {
      case 0, 1 -> FixedWindows.of(millis(5, 20)).withOffset(millis(0, 4));
      case 2, 3, 4 -> SlidingWindows.of(millis(3, 30)).every(millis(3, 8)).withOffset(millis(0, 2));
      case 5, 6 -> Sessions.withGapDuration(millis(2, 10));
      default -> random.nextInt(3) == 0 ? new GlobalWindows() : new OwnSessions(millis(2, 10));
    };
  }

  /** Beam refuses triggers that may finish early, so those stand only inside others. */
  private Trigger trigger(long lateness) {
    return switch (random.nextInt(7)) {
      case 0, 1 -> DefaultTrigger.of();
      case 2 -> lateness == 0 ? AfterWatermark.pastEndOfWindow() : Never.ever();
      case 3 -> AfterWatermark.pastEndOfWindow().withEarlyFirings(delay()).withLateFirings(once(1));
      case 4 ->
          lateness == 0
              ? AfterWatermark.pastEndOfWindow().withEarlyFirings(once(2))
              : AfterWatermark.pastEndOfWindow().withLateFirings(once(2));
      case 5 -> AfterEach.inOrder(finishing(1), Repeatedly.forever(once(1)));
      default -> Repeatedly.forever(finishing(2));
    };
  }

  private Trigger finishing(int depth) {
    return switch (random.nextInt(4)) {
      case 0 -> Repeatedly.forever(once(depth - 1)).orFinally(once(depth - 1));
      case 1 -> AfterEach.inOrder(once(depth - 1), once(depth - 1));
      case 2 -> AfterFirst.of(once(depth - 1), AfterWatermark.pastEndOfWindow());
      default -> once(depth);
    };
  }

  private Trigger.OnceTrigger once(int depth) {
    return switch (random.nextInt(depth > 0 ? 4 : 2)) {
      case 0 -> AfterPane.elementCountAtLeast(1 + random.nextInt(4));
      case 1 -> delay();
      case 2 -> AfterFirst.of(once(depth - 1), once(depth - 1));
      default -> AfterAll.of(once(depth - 1), once(depth - 1));
    };
  }

  private Trigger.OnceTrigger delay() {
    AfterProcessingTime delay =
        AfterProcessingTime.pastFirstElementInPane().plusDelayOf(millis(0, 12));
    return random.nextInt(4) == 0 ? delay.alignedTo(millis(2, 9)) : delay;
  }

  private TestStream<KV<String, Integer>> script() {
    TestStream.Builder<KV<String, Integer>> script =
        TestStream.create(KvCoder.of(StringUtf8Coder.of(), VarIntCoder.of()));
    long watermark = random.nextInt(8) == 0 ? -40 : 30;
    int value = 0;
    for (int events = 6 + random.nextInt(18); events > 0; events--) {
      switch (random.nextInt(4)) {
        case 0 -> {
          watermark += 1 + random.nextInt(random.nextInt(4) == 0 ? 40 : 10);
          script = script.advanceWatermarkTo(Instant.ofEpochMilli(watermark));
        }
        case 1 -> script = script.advanceProcessingTime(millis(1, 10));
        default -> {
          @SuppressWarnings("unchecked")
          TimestampedValue<KV<String, Integer>>[] rest = new TimestampedValue[random.nextInt(5)];
          for (int i = 0; i < rest.length; i++) {
            rest[i] = row(value++, watermark);
          }
          script = script.addElements(row(value++, watermark), rest);
        }
      }
    }
    return script.advanceWatermarkToInfinity();
  }

  private TimestampedValue<KV<String, Integer>> row(int value, long watermark) {
    return TimestampedValue.of(
        KV.of(pick("a", "a", "b", "c"), value),
        Instant.ofEpochMilli(watermark - 20 + random.nextInt(50)));
  }

  /** Applies the scenario to a pipeline, and returns its panes. */
  PCollection<? extends KV<String, ? extends Iterable<Integer>>> applyTo(Pipeline pipeline) {
    PCollection<KV<String, Integer>> rows =
        pipeline.apply(stream).apply(Window.Assign.createInternal(windowing));
    return combining
        ? rows.apply(Combine.perKey(new Concatenate()))
        : rows.apply(GroupByKey.create());
  }

  /** A pane as text that two engines can agree on. */
  static String describe(
      KV<String, ? extends Iterable<Integer>> group,
      BoundedWindow window,
      Instant time,
      PaneInfo pane) {
    List<Integer> rows =
        StreamSupport.stream(group.getValue().spliterator(), false).sorted().toList();
    String bounds =
        window instanceof IntervalWindow span
            ? span.start().getMillis() + ".." + span.end().getMillis()
            : "global";
    return "%s [%s) %s at %d %s".formatted(group.getKey(), bounds, rows, time.getMillis(), pane);
  }

  @Override
  public String toString() {
    return "seed %d, combining %s, %s %s, %s, %s"
        .formatted(
            seed,
            combining,
            DisplayData.from(windowing.getWindowFn()).items().stream()
                .map(i -> i.getKey() + "=" + i.getValue())
                .toList(),
            windowing,
            windowing.getOnTimeBehavior(),
            stream.getEvents());
  }

  /** Sessions that the engine does not know for what they are. */
  private static final class OwnSessions extends WindowFn<Object, IntervalWindow> {
    private static final long serialVersionUID = 1;

    private final Duration gap;

    OwnSessions(Duration gap) {
      this.gap = gap;
    }

    @Override
    public Collection<IntervalWindow> assignWindows(AssignContext context) {
      return List.of(new IntervalWindow(context.timestamp(), gap));
    }

    @Override
    public void mergeWindows(MergeContext context) throws Exception {
      MergeOverlappingIntervalWindows.mergeWindows(context);
    }

    @Override
    @Deprecated
    public boolean isCompatible(WindowFn<?, ?> other) {
      return other instanceof OwnSessions;
    }

    @Override
    public Coder<IntervalWindow> windowCoder() {
      return IntervalWindow.getCoder();
    }

    @Override
    public WindowMappingFn<IntervalWindow> getDefaultWindowMappingFn() {
      throw new UnsupportedOperationException();
    }
  }
}
