package dev.tidemark.dstream.internal.flow;

import dev.tidemark.dstream.internal.coder.AnyCoder;
import dev.tidemark.dstream.internal.coder.Keys;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.CoderException;
import org.apache.beam.sdk.coders.ListCoder;
import org.apache.beam.sdk.coders.VarLongCoder;
import org.apache.beam.sdk.state.MapState;
import org.apache.beam.sdk.state.StateSpec;
import org.apache.beam.sdk.state.StateSpecs;
import org.apache.beam.sdk.state.ValueState;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.windowing.GlobalWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.util.CoderUtils;
import org.apache.beam.sdk.values.KV;
import org.joda.time.Instant;

/**
 * State that outlives a batch. Keys are hashed to a fixed number of shards, each a Beam key with a
 * map. Every tick reaches every shard, and the runner's event-time timer hands a shard its batches
 * in order. So keys without new rows are visited too, and all of it stops at the last tick, which a
 * looping timer for each key could not know of.
 */
public final class KeyedState {
  /** Checkpoints depend on this number. */
  private static final int SHARDS = 32;

  /** What to do with one shard's part of a batch. */
  public interface Update<K, V, S, O> extends Serializable {
    /**
     * Applies a batch.
     *
     * @param groups the batch's values by key, which the call may change
     * @param due what the last call returned, or {@code Long.MIN_VALUE} in the first
     * @return a time to get back in the next call
     */
    long apply(long batch, Map<K, List<V>> groups, MapState<K, S> state, long due, Step.Sink<O> out)
        throws Exception;
  }

  private KeyedState() {}

  /** Runs {@code update}, which is asked for when the stream joins the pipeline. */
  public static <T, K, V, S, O> Flow<O> update(
      Flow<T> flow,
      String name,
      Step<T, KV<K, V>> keyed,
      List<KV<K, S>> initial,
      Supplier<Update<K, V, S, O>> update) {
    Buffering<KV<K, V>, KV<Integer, List<KV<K, List<V>>>>> groups = Groups::new;
    byte[][] seeds = encodeByShard(initial);
    Flow.Shape shape = flow.shape();
    return new Flow<>(
        flow.job(),
        new Flow.Shape(shape.slide(), shape.partitions(), false),
        List.of(flow),
        () ->
            Batches.gather(flow, name, SHARDS, keyed, groups)
                .apply(name + "/all time", Window.into(new GlobalWindows()))
                .apply(name, ParDo.of(new ShardFn<>(update.get(), seeds)))
                .setCoder(AnyCoder.values())
                .apply(name + "/batches", Batches.every(shape.slide())));
  }

  private static int shardOf(Object key) {
    return Math.floorMod((Keys.stableHash(key) * 0x9E3779B1) >> 16, SHARDS);
  }

  private static <K, S> Coder<List<KV<K, S>>> seedCoder() {
    return ListCoder.of(AnyCoder.pairs());
  }

  private static <K, S> byte[][] encodeByShard(List<KV<K, S>> initial) {
    List<List<KV<K, S>>> shards =
        Stream.<List<KV<K, S>>>generate(ArrayList::new).limit(SHARDS).toList();
    initial.forEach(entry -> shards.get(shardOf(entry.getKey())).add(entry));
    byte[][] encoded = new byte[SHARDS][];
    try {
      for (int shard = 0; shard < SHARDS; shard++) {
        encoded[shard] = CoderUtils.encodeToByteArray(seedCoder(), shards.get(shard));
      }
    } catch (CoderException e) {
      throw new IllegalArgumentException("cannot encode the initial state", e);
    }
    return encoded;
  }

  /** Lists each key's values, so that a key is checked, hashed and sent once a bundle. */
  private static final class Groups<K, V> implements Buffering.Buffer<KV<K, V>> {
    private final Map<K, List<V>> groups = new LinkedHashMap<>();
    private final ShardLists<KV<K, List<V>>> shards;

    Groups(Step.Sink<KV<Integer, List<KV<K, List<V>>>>> out) {
      shards = new ShardLists<>(SHARDS, Integer.MAX_VALUE, out);
    }

    @Override
    public void accept(KV<K, V> pair) {
      groups.computeIfAbsent(pair.getKey(), key -> new ArrayList<>(1)).add(pair.getValue());
    }

    @Override
    public void drain() throws Exception {
      groups.forEach((key, values) -> shards.accept(KV.of(shardOf(key), KV.of(key, values))));
      shards.drain();
    }
  }

  private static final class ShardFn<K, V, S, O>
      extends DoFn<KV<Integer, List<KV<K, List<V>>>>, O> {
    private static final long serialVersionUID = 1;

    @StateId("keys")
    private final StateSpec<MapState<K, S>> keysSpec =
        StateSpecs.map(AnyCoder.keys(), AnyCoder.values());

    /** Empty until the shard has had a batch, and with it the initial state. */
    @StateId("due")
    private final StateSpec<ValueState<Long>> dueSpec = StateSpecs.value(VarLongCoder.of());

    private final Update<K, V, S, O> update;
    private final byte[][] seeds;

    ShardFn(Update<K, V, S, O> update, byte[][] seeds) {
      this.update = update;
      this.seeds = seeds;
    }

    @RequiresTimeSortedInput
    @ProcessElement
    public void process(
        @Element KV<Integer, List<KV<K, List<V>>>> shard,
        @Timestamp Instant timestamp,
        @StateId("keys") MapState<K, S> keys,
        @StateId("due") ValueState<Long> due,
        OutputReceiver<O> out)
        throws Exception {
      Long before = due.read();
      if (before == null) {
        CoderUtils.decodeFromByteArray(KeyedState.<K, S>seedCoder(), seeds[shard.getKey()])
            .forEach(seed -> keys.put(seed.getKey(), seed.getValue()));
      }
      Map<K, List<V>> groups = new LinkedHashMap<>(2 * shard.getValue().size());
      for (KV<K, List<V>> part : shard.getValue()) {
        groups.computeIfAbsent(part.getKey(), key -> new ArrayList<>(0)).addAll(part.getValue());
      }
      long batch = timestamp.getMillis() + 1;
      long after =
          update.apply(batch, groups, keys, before == null ? Long.MIN_VALUE : before, out::output);
      if (before == null || after != before) {
        due.write(after);
      }
    }
  }
}
