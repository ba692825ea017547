package dev.tidemark.dstream.internal.flow;

import dev.tidemark.dstream.internal.coder.AnyCoder;
import dev.tidemark.dstream.internal.coder.Copies;
import dev.tidemark.dstream.internal.coder.Keys;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.Combine.CombineFn;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.windowing.SlidingWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.joda.time.Duration;

/** The operations that bring a key's rows together, within each batch. */
public final class Grouping {
  private Grouping() {}

  /**
   * Combines the values of each key. Over a window it uses Beam's sliding windows, which a runner
   * can slice, in place of a copy of each row for each window.
   *
   * @param name the step's name, from {@link Job#name}
   * @param keyed gives each row's key and value
   */
  public static <T, K, V, R> Flow<KV<K, R>> combine(
      Flow<T> flow, String name, Step<T, KV<K, V>> keyed, CombineFn<V, ?, R> combiner) {
    return group(flow, name, input -> input.through("", keyed, AnyCoder.pairs()), combiner);
  }

  /** As {@link #combine}, for a function that merges two values into one. */
  public static <T, K, V> Flow<KV<K, V>> reduce(
      Flow<T> flow, String name, Step<T, KV<K, V>> keyed, Fold.Next<V, V> function) {
    Buffering<KV<K, V>, KV<K, V>> packed = out -> new PackedTable<>(function, out);
    return group(
        flow, name, input -> input.through(keyed, packed, AnyCoder.pairs()), Fold.of(function));
  }

  private static <T, K, V, R> Flow<KV<K, R>> group(
      Flow<T> flow,
      String name,
      Function<Flow<T>, PCollection<KV<K, V>>> toPairs,
      CombineFn<V, ?, R> combiner) {
    long slide = flow.shape().slide();
    Flow.Span<T> span = flow.span();
    Supplier<PCollection<KV<K, R>>> recipe =
        () -> {
          PCollection<KV<K, V>> pairs = toPairs.apply(flow.unwindowed());
          return span == null
              ? pairs.apply(name, Combine.perKey(combiner))
              : pairs
                  .apply(name + "/windows", Window.into(endingEvery(slide, span.length())))
                  .apply(name, Combine.<K, V, R>perKey(combiner))
                  .apply(name + "/batches", Batches.every(slide));
        };
    // Checked here, a key costs once a batch and not once a row.
    return new Flow<>(flow.job(), flow.shape(), List.of(flow), recipe)
        .then(
            "",
            next ->
                group -> {
                  Keys.check(group.getKey());
                  next.accept(group);
                });
  }

  public static <T, K, V> Flow<KV<K, List<V>>> collect(
      Flow<T> flow, String name, Step<T, KV<K, V>> keyed) {
    Flow<KV<K, List<V>>> groups = combine(flow, name, keyed, new Collect<>());
    // A value is in the lists of all its windows.
    return flow.span() == null
        ? groups
        : groups.then(
            "",
            next ->
                group -> {
                  List<V> values = new ArrayList<>(group.getValue());
                  values.replaceAll(Copies::of);
                  next.accept(KV.of(group.getKey(), values));
                });
  }

  /** One number for each batch, 0 if it is empty. */
  public static <T> Flow<Long> count(Flow<T> flow) {
    String name = flow.job().name("count");
    Flow<KV<Integer, Long>> counts =
        combine(
            flow, name + "/rows", next -> row -> next.accept(KV.of(0, true)), Count.combineFn());
    Flow<KV<Integer, Long>> zeros =
        Flow.deferred(
            flow.job(),
            flow.shape().slide(),
            () ->
                flow.job()
                    .ticks(flow.shape().slide())
                    .then("", next -> tick -> next.accept(KV.of(0, 0L))));
    return reduce(Flow.union(List.of(counts, zeros)), name, Step.identity(), Long::sum)
        .then("", next -> count -> next.accept(count.getValue()));
  }

  /** For each key in either stream, its values in the left one and in the right one. */
  public static <K, V, W> Flow<KV<K, KV<List<V>, List<W>>>> cogroup(
      String name, Flow<KV<K, V>> left, Flow<KV<K, W>> right) {
    return combine(
            Flow.union(List.of(inLane(0, left), inLane(1, right))),
            name,
            Step.identity(),
            new Lanes("left and right", Integer.MAX_VALUE, Integer.MAX_VALUE))
        .then(
            "",
            next ->
                group ->
                    next.accept(
                        KV.of(
                            group.getKey(),
                            KV.of(
                                Lanes.get(group.getValue(), 0), Lanes.get(group.getValue(), 1)))));
  }

  private static <K, V> Flow<KV<K, KV<Integer, List<Object>>>> inLane(
      int lane, Flow<KV<K, V>> flow) {
    return flow.then(
        "",
        next ->
            row ->
                next.accept(
                    KV.of(row.getKey(), KV.of(lane, Collections.singletonList(row.getValue())))));
  }

  /** Beam aligns the starts of sliding windows, and Spark their ends. */
  private static SlidingWindows endingEvery(long slide, long length) {
    return SlidingWindows.of(Duration.millis(length))
        .every(Duration.millis(slide))
        .withOffset(Duration.millis(Math.floorMod(-length, slide)));
  }
}
