package dev.tidemark.dstream;

import dev.tidemark.dstream.internal.coder.Copies;
import dev.tidemark.dstream.internal.flow.KeyedState;
import dev.tidemark.dstream.internal.flow.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.state.MapState;
import org.apache.beam.sdk.values.KV;
import org.jspecify.annotations.Nullable;

/** One batch of {@code updateStateByKey}: every key with values or state is updated and output. */
record UpdateEveryKey<K, V, S>(Function3<K, List<V>, Optional<S>, Optional<S>> function)
    implements KeyedState.Update<K, V, S, KV<K, S>> {
  @Override
  public long apply(
      long batch, Map<K, List<V>> groups, MapState<K, S> states, long due, Step.Sink<KV<K, S>> out)
      throws Exception {
    // Some runners' entries are a view of the state that is about to change.
    List<Map.Entry<K, S>> known = new ArrayList<>();
    states.entries().read().forEach(known::add);
    for (Map.Entry<K, S> entry : known) {
      List<V> values = groups.remove(entry.getKey());
      update(
          entry.getKey(),
          values == null ? new ArrayList<>() : values,
          entry.getValue(),
          states,
          out);
    }
    for (Map.Entry<K, List<V>> group : groups.entrySet()) {
      update(group.getKey(), group.getValue(), null, states, out);
    }
    return due;
  }

  @SuppressWarnings("ReferenceEquality") // The same immutable object needs no new checkpoint.
  private void update(
      K key, List<V> values, @Nullable S before, MapState<K, S> states, Step.Sink<KV<K, S>> out)
      throws Exception {
    S after = function.call(key, values, Optional.ofNullable(before)).orNull();
    if (after == null) {
      states.remove(key);
      return;
    }
    // The next batch may change its state in place, while later steps still hold this one.
    S kept = Copies.of(after);
    if (kept != before) {
      states.put(key, kept);
    }
    out.accept(KV.of(key, after));
  }
}
