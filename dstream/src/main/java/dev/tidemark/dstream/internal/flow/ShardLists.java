package dev.tidemark.dstream.internal.flow;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.beam.sdk.values.KV;

/** Takes rows that each name their shard, and gives out one list for each shard that has any. */
final class ShardLists<T> implements Buffering.Buffer<KV<Integer, T>> {
  private final List<List<T>> lists;
  private final int limit;
  private final Step.Sink<KV<Integer, List<T>>> out;

  /** A shard's rows after the first {@code limit} are dropped. */
  ShardLists(int shards, int limit, Step.Sink<KV<Integer, List<T>>> out) {
    this.lists = Stream.<List<T>>generate(ArrayList::new).limit(shards).toList();
    this.limit = limit;
    this.out = out;
  }

  static <T> Buffering<KV<Integer, T>, KV<Integer, List<T>>> of(int shards, int limit) {
    return out -> new ShardLists<>(shards, limit, out);
  }

  @Override
  public void accept(KV<Integer, T> row) {
    List<T> list = lists.get(row.getKey());
    if (list.size() < limit) {
      list.add(row.getValue());
    }
  }

  @Override
  public void drain() throws Exception {
    for (int shard = 0; shard < lists.size(); shard++) {
      if (!lists.get(shard).isEmpty()) {
        out.accept(KV.of(shard, lists.get(shard)));
      }
    }
  }
}
