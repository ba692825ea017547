package dev.tidemark.runner.state;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.StreamSupport;
import org.apache.beam.sdk.coders.VarIntCoder;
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
import org.apache.beam.sdk.transforms.Sum;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.TimestampedValue;
import org.joda.time.Duration;
import org.joda.time.Instant;

/**
 * Changes every kind of state and timer in ways that its row seeds, and writes what it finds. No
 * two timers of a key share a time, since Beam leaves their order open.
 */
class RandomStateFn extends DoFn<KV<Integer, Integer>, String> {
  private static final long serialVersionUID = 1;

  /** Each timer has its own remainder by this, and the clocks move in multiples of it. */
  static final int TICK = 8;

  @StateId("value")
  private final StateSpec<ValueState<Integer>> valueSpec = StateSpecs.value();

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

  @TimerId("event")
  private final TimerSpec eventSpec = TimerSpecs.timer(TimeDomain.EVENT_TIME);

  @TimerId("clock")
  private final TimerSpec clockSpec = TimerSpecs.timer(TimeDomain.PROCESSING_TIME);

  @TimerFamily("family")
  final TimerSpec familySpec = TimerSpecs.timerMap(TimeDomain.EVENT_TIME);

  @ProcessElement
  public void process(
      ProcessContext context,
      BoundedWindow window,
      @StateId("value") ValueState<Integer> value,
      @StateId("bag") BagState<Integer> bag,
      @StateId("set") SetState<Integer> set,
      @StateId("map") MapState<Integer, Integer> map,
      @StateId("multimap") MultimapState<Integer, Integer> multimap,
      @StateId("list") OrderedListState<Integer> list,
      @StateId("sum") CombiningState<Integer, int[], Integer> sum,
      @TimerId("event") Timer event,
      @TimerId("clock") Timer clock,
      @TimerFamily("family") TimerMap family) {
    context.output(
        Arrays.asList(
                context.element(),
                value.read(),
                bag.read(),
                sorted(set.read()),
                sorted(map.entries().read()),
                sorted(multimap.entries().read()),
                list.read(),
                sum.read())
            .toString());
    Random random = new Random(context.element().getValue());
    for (int left = 1 + random.nextInt(6); left > 0; left--) {
      int n = random.nextInt(4);
      int v = random.nextInt(100);
      long ticks = Math.min(context.timestamp().getMillis() + v, end(window) - TICK) / TICK;
      Instant due = Instant.ofEpochMilli(ticks * TICK);
      switch (random.nextInt(22)) {
        case 0 -> value.write(v);
        case 1, 2 -> bag.add(v);
        case 3, 4 -> set.add(n);
        case 5 -> set.remove(n);
        case 6, 7 -> map.put(n, v);
        case 8 -> map.remove(n);
        case 9, 10 -> multimap.put(n, v);
        case 11 -> multimap.remove(n);
        case 12 -> list.add(TimestampedValue.of(v, Instant.ofEpochMilli(n)));
        case 13 -> list.clearRange(Instant.EPOCH, Instant.ofEpochMilli(n));
        case 14 -> sum.add(v);
        case 15 -> event.set(due);
        case 16 -> clock.offset(Duration.millis(v)).setRelative();
        case 17 -> family.set("tag" + n, due.plus(Duration.millis(1 + n)));
        case 18 -> List.of(event, clock, family.get("tag" + n), event).get(n).clear();
        case 19 -> List.of(value, bag, set, map, multimap, list, sum).get(v % 7).clear();
        case 20 -> List.of(value, bag, set, map, multimap, list, sum).forEach(s -> s.clear());
        default -> event.withOutputTimestamp(context.timestamp()).set(due);
      }
    }
  }

  @OnTimer("event")
  public void onEvent(
      OnTimerContext context,
      @Key Integer key,
      @StateId("bag") BagState<Integer> bag,
      @TimerId("clock") Timer clock) {
    context.output("event of " + key + " " + context.fireTimestamp() + " " + bag.read());
    bag.clear();
    clock.offset(Duration.millis(20)).setRelative();
  }

  @OnTimer("clock")
  public void onClock(
      OnTimerContext context, @Key Integer key, @StateId("value") ValueState<Integer> value) {
    context.output("clock of " + key + " " + context.fireTimestamp() + " " + value.read());
    value.clear();
  }

  @OnTimerFamily("family")
  public void onFamily(
      OnTimerContext context,
      @Key Integer key,
      @TimerId String tag,
      @StateId("bag") BagState<Integer> bag) {
    context.output(tag + " of " + key + " " + bag.read());
    bag.add(-1);
  }

  private static long end(BoundedWindow window) {
    return window.maxTimestamp().getMillis();
  }

  private static List<String> sorted(Iterable<?> values) {
    return StreamSupport.stream(values.spliterator(), false).map(String::valueOf).sorted().toList();
  }
}
