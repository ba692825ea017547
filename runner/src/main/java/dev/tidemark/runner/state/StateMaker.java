package dev.tidemark.runner.state;

import static java.util.Objects.requireNonNull;

import dev.tidemark.runner.flow.Keys;
import dev.tidemark.runner.flow.SharedMerger;
import java.util.function.Supplier;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.ListCoder;
import org.apache.beam.sdk.state.BagState;
import org.apache.beam.sdk.state.CombiningState;
import org.apache.beam.sdk.state.MapState;
import org.apache.beam.sdk.state.MultimapState;
import org.apache.beam.sdk.state.OrderedListState;
import org.apache.beam.sdk.state.SetState;
import org.apache.beam.sdk.state.State;
import org.apache.beam.sdk.state.StateBinder;
import org.apache.beam.sdk.state.StateContext;
import org.apache.beam.sdk.state.StateContexts;
import org.apache.beam.sdk.state.StateSpec;
import org.apache.beam.sdk.state.ValueState;
import org.apache.beam.sdk.state.WatermarkHoldState;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.CombineWithContext;
import org.apache.beam.sdk.transforms.windowing.TimestampCombiner;
import org.apache.beam.sdk.util.CombineFnUtil;
import org.apache.beam.sdk.util.SerializableUtils;
import org.apache.beam.sdk.values.TimestampedValue;
import org.jspecify.annotations.Nullable;

/** Learns from a state's spec how to make that state. Binding hands it the spec's coders. */
@SuppressWarnings({"unchecked", "rawtypes"})
final class StateMaker implements StateBinder {
  private @Nullable Supplier<UserState> maker;

  private StateMaker() {}

  /** Each call works from its own copy of the spec, and so of any CombineFn in it. */
  static Supplier<UserState> of(String id, StateSpec<?> spec) {
    StateMaker binder = new StateMaker();
    SerializableUtils.clone(spec).bind(id, binder);
    return requireNonNull(binder.maker);
  }

  private <S extends State> S learn(StateSpec<S> unused, Supplier<UserState> maker) {
    this.maker = maker;
    return (S) maker.get();
  }

  @Override
  public <T> ValueState<T> bindValue(String id, StateSpec<ValueState<T>> spec, Coder<T> coder) {
    return learn(spec, () -> new SingleStates.Value((Coder) coder));
  }

  @Override
  public <T> BagState<T> bindBag(String id, StateSpec<BagState<T>> spec, Coder<T> coder) {
    return learn(spec, () -> new ListStates.Values((Coder) coder));
  }

  @Override
  public <T> SetState<T> bindSet(String id, StateSpec<SetState<T>> spec, Coder<T> coder) {
    Keys keys = new Keys(coder);
    return learn(spec, () -> new MapStates.Members(keys));
  }

  @Override
  public <K, V> MapState<K, V> bindMap(
      String id, StateSpec<MapState<K, V>> spec, Coder<K> keyCoder, Coder<V> valueCoder) {
    Keys keys = new Keys(keyCoder);
    return learn(spec, () -> new MapStates.Pairs(keys, (Coder) valueCoder));
  }

  @Override
  public <T> OrderedListState<T> bindOrderedList(
      String id, StateSpec<OrderedListState<T>> spec, Coder<T> coder) {
    Coder all = ListCoder.of(TimestampedValue.TimestampedValueCoder.of(coder));
    return learn(spec, () -> new ListStates.Timeline(all));
  }

  @Override
  public <K, V> MultimapState<K, V> bindMultimap(
      String id, StateSpec<MultimapState<K, V>> spec, Coder<K> keyCoder, Coder<V> valueCoder) {
    Keys keys = new Keys(keyCoder);
    Coder values = ListCoder.of(valueCoder);
    return learn(spec, () -> new MapStates.Lists(keys, values));
  }

  @Override
  public <I, A, O> CombiningState<I, A, O> bindCombining(
      String id,
      StateSpec<CombiningState<I, A, O>> spec,
      Coder<A> coder,
      Combine.CombineFn<I, A, O> fn) {
    SharedMerger shared = new SharedMerger((Combine.CombineFn) fn, (Coder) coder);
    return learn(
        spec, () -> new SingleStates.Combining((Coder) coder, (Combine.CombineFn) fn, shared));
  }

  @Override
  public <I, A, O> CombiningState<I, A, O> bindCombiningWithContext(
      String id,
      StateSpec<CombiningState<I, A, O>> spec,
      Coder<A> coder,
      CombineWithContext.CombineFnWithContext<I, A, O> fn) {
    StateContext<?> context = StateContexts.nullContext();
    return bindCombining(id, spec, coder, CombineFnUtil.bindContext(fn, context));
  }

  @Override
  public WatermarkHoldState bindWatermark(
      String id, StateSpec<WatermarkHoldState> spec, TimestampCombiner combiner) {
    throw new UnsupportedOperationException(
        "State '" + id + "' is a watermark hold, which Beam keeps for runners: use a timer");
  }
}
