package dev.tidemark.runner.checkpoint;

import dev.tidemark.runner.support.Feed;
import dev.tidemark.runner.support.Jobs;
import dev.tidemark.runner.support.Sink;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.state.BagState;
import org.apache.beam.sdk.state.CombiningState;
import org.apache.beam.sdk.state.MapState;
import org.apache.beam.sdk.state.MultimapState;
import org.apache.beam.sdk.state.OrderedListState;
import org.apache.beam.sdk.state.SetState;
import org.apache.beam.sdk.state.StateSpec;
import org.apache.beam.sdk.state.StateSpecs;
import org.apache.beam.sdk.state.TimeDomain;
import org.apache.beam.sdk.state.Timer;
import org.apache.beam.sdk.state.TimerMap;
import org.apache.beam.sdk.state.TimerSpec;
import org.apache.beam.sdk.state.TimerSpecs;
import org.apache.beam.sdk.state.ValueState;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Filter;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Sum;
import org.apache.beam.sdk.transforms.Values;
import org.apache.beam.sdk.transforms.windowing.AfterPane;
import org.apache.beam.sdk.transforms.windowing.AfterWatermark;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.IntervalWindow;
import org.apache.beam.sdk.transforms.windowing.Repeatedly;
import org.apache.beam.sdk.transforms.windowing.Sessions;
import org.apache.beam.sdk.transforms.windowing.SlidingWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.transforms.windowing.WindowFn;
import org.apache.beam.sdk.transforms.windowing.WindowMappingFn;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TimestampedValue;
import org.joda.time.Duration;
import org.joda.time.Instant;

/**
 * The job of the stored checkpoints, which leaves every kind of record. Its steps must keep their
 * names, coders and windows. For a new format, {@link #main} writes one more fixture.
 */
final class FixtureJob {
  static final long NUMBERS = 500_000;

  final Pipeline pipeline;
  private final Map<String, Sink<?>> sinks = new TreeMap<>();

  /** The run that resumes has other rows in place of those read, so it cannot just start over. */
  FixtureJob(Path directory, boolean resumed) {
    pipeline = Jobs.pipeline("--checkpointDir=" + directory, "--checkpointInterval=0s");
    Jobs.options(pipeline).setWorkers(resumed ? 2 : 1);
    Jobs.options(pipeline)
        .setProcessingClock(InstantSource.fixed(java.time.Instant.ofEpochSecond(resumed ? 60 : 0)));
    Feed feed =
        resumed
            ? new Feed().batch(0, -1).batch(0, -2).batch(0, -3).batch(10, 12, 14).end()
            : new Feed().batch(0, 1, 11, 17).batch(10, 12).batch(10, 25);
    PCollection<Integer> rows = feed.deduplicated().into(pipeline);
    PCollection<KV<Integer, Integer>> keyed = Steps.keyed(rows);

    keep(
        "fixed",
        keyed
            .apply(
                "Early",
                Window.<KV<Integer, Integer>>into(FixedWindows.of(Duration.millis(10)))
                    .triggering(
                        AfterWatermark.pastEndOfWindow()
                            .withEarlyFirings(AfterPane.elementCountAtLeast(2)))
                    .withAllowedLateness(Duration.ZERO)
                    .accumulatingFiredPanes())
            .apply("Group", GroupByKey.create())
            .apply("Groups", Values.create()));
    sum("sliced", keyed, SlidingWindows.of(Duration.millis(20)).every(Duration.millis(10)));
    sum("sessions", keyed, Sessions.withGapDuration(Duration.millis(4)));
    sum("merging", keyed, new Overlapping());
    keep("state", keyed.apply("Remember", ParDo.of(new Remember())));
    keep("residuals", rows.apply("Count", ParDo.of(new Steps.CountToFour(resumed ? 4 : 1))));
    PCollection<Integer> tens = Steps.inTens(rows);
    keep("waiting", Steps.withSum("Join", tens, tens));
    PCollection<Integer> first =
        rows.apply("First", Filter.equal(1))
            .apply(
                "At once",
                Window.<Integer>configure()
                    .triggering(Repeatedly.forever(AfterPane.elementCountAtLeast(1)))
                    .discardingFiredPanes());
    keep("side input", Steps.withSum("Later", rows, first));
    keep(
        "bounded",
        pipeline
            .apply("Numbers", GenerateSequence.from(0).to(NUMBERS))
            .apply("Add", Sum.longsGlobally()));
  }

  public static void main(String[] args) {
    Jobs.runFor(new FixtureJob(Path.of(args[0]), false).pipeline, 4);
  }

  List<String> results(String name) {
    return sinks.get(name).values().stream().map(String::valueOf).toList();
  }

  List<Long> paneIndexes(String name) {
    return sinks.get(name).rows().stream().map(row -> row.getPaneInfo().getIndex()).toList();
  }

  private void keep(String name, PCollection<?> results) {
    sinks.put(name, Sink.of(results));
  }

  private void sum(String name, PCollection<KV<Integer, Integer>> rows, WindowFn<Object, ?> fn) {
    keep(
        name,
        rows.apply(name + " windows", Window.into(fn))
            .apply(name, Sum.integersPerKey())
            .apply(name + " sums", Values.create()));
  }

  /** Sessions of 7 ms, by a function that the runner knows nothing of. */
  private static final class Overlapping extends WindowFn<Object, IntervalWindow> {
    private static final long serialVersionUID = 1;

    @Override
    public Collection<IntervalWindow> assignWindows(AssignContext context) {
      return List.of(new IntervalWindow(context.timestamp(), Duration.millis(7)));
    }

    @Override
    public void mergeWindows(MergeContext context) throws Exception {
      Sessions.withGapDuration(Duration.millis(7)).mergeWindows(context);
    }

    @Override
    @SuppressWarnings("deprecation") // It is abstract.
    public boolean isCompatible(WindowFn<?, ?> other) {
      return other instanceof Overlapping;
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

  static final class Remember extends DoFn<KV<Integer, Integer>, String> {
    private static final long serialVersionUID = 1;

    @StateId("first")
    private final StateSpec<ValueState<Integer>> firstSpec = StateSpecs.value();

    @StateId("bag")
    private final StateSpec<BagState<Integer>> bagSpec = StateSpecs.bag();

    @StateId("set")
    private final StateSpec<SetState<Integer>> setSpec = StateSpecs.set();

    @StateId("map")
    private final StateSpec<MapState<Integer, Integer>> mapSpec = StateSpecs.map();

    @StateId("multimap")
    private final StateSpec<MultimapState<Integer, Integer>> multimapSpec =
        StateSpecs.multimap(VarIntCoder.of(), VarIntCoder.of());

    @StateId("list")
    private final StateSpec<OrderedListState<Integer>> listSpec =
        StateSpecs.orderedList(VarIntCoder.of());

    @StateId("sum")
    private final StateSpec<CombiningState<Integer, int[], Integer>> sumSpec =
        StateSpecs.combining(Sum.ofIntegers());

    @TimerId("clock")
    private final TimerSpec clockSpec = TimerSpecs.timer(TimeDomain.PROCESSING_TIME);

    @TimerFamily("family")
    final TimerSpec familySpec = TimerSpecs.timerMap(TimeDomain.EVENT_TIME);

    @RequiresTimeSortedInput
    @ProcessElement
    public void process(
        @Element KV<Integer, Integer> row,
        @StateId("first") ValueState<Integer> first,
        @StateId("bag") BagState<Integer> bag,
        @StateId("set") SetState<Integer> set,
        @StateId("map") MapState<Integer, Integer> map,
        @StateId("multimap") MultimapState<Integer, Integer> multimap,
        @StateId("list") OrderedListState<Integer> list,
        @StateId("sum") CombiningState<Integer, int[], Integer> sum,
        @TimerId("clock") Timer clock,
        @TimerFamily("family") TimerMap family,
        OutputReceiver<String> out) {
      int n = row.getValue();
      if (first.read() == null) {
        first.write(n);
        set.add(n);
        map.put(n, 2);
        multimap.put(n, 3);
        list.add(TimestampedValue.of(4, Instant.EPOCH));
        clock.offset(Duration.standardSeconds(30)).setRelative();
        family.set("tag", Instant.ofEpochMilli(15));
      }
      bag.add(n);
      sum.add(n);
      if (n == 25) {
        out.output(
            List.of(
                    first.read(),
                    bag.read(),
                    set.read(),
                    map.entries().read(),
                    multimap.entries().read(),
                    list.read().iterator().next().getValue(),
                    sum.read())
                .toString());
      }
    }

    @OnTimer("clock")
    public void onClock(OnTimerContext context) {
      context.output("clock at " + context.fireTimestamp().getMillis());
    }

    @OnTimerFamily("family")
    public void onFamily(OnTimerContext context, @TimerId String tag) {
      context.output(tag + " at " + context.fireTimestamp().getMillis());
    }
  }
}
