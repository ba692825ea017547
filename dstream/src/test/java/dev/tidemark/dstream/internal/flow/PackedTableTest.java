package dev.tidemark.dstream.internal.flow;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.beam.sdk.values.KV;
import org.junit.jupiter.api.Test;

class PackedTableTest {
  private static <K, V> List<KV<K, V>> reduce(List<KV<K, V>> pairs, Fold.Next<V, V> function)
      throws Exception {
    List<KV<K, V>> out = new ArrayList<>();
    PackedTable<K, V> table = new PackedTable<>(function, out::add);
    for (KV<K, V> pair : pairs) {
      table.accept(pair);
    }
    table.drain();
    return out;
  }

  @Test
  void keepsTheTypeOfEachKeyAndValue() throws Exception {
    List<KV<Object, Object>> once =
        List.of(
            KV.of("a", -1),
            KV.of("aa", Long.MIN_VALUE),
            KV.of("aaaaaaaaa", -0.0),
            KV.of("fifteen létters", 1.5),
            KV.of(-7, 1),
            KV.of(-7L, 1),
            KV.of(-7L, 1L));
    List<KV<Object, Object>> twice = new ArrayList<>(once);
    twice.addAll(once);

    assertThat(reduce(twice, (a, b) -> b)).isEqualTo(once);
  }

  @Test
  void leavesPairsUnreducedIfTheResultHasAnotherType() throws Exception {
    List<KV<String, Number>> pairs = List.of(KV.of("a", 1), KV.of("a", 2), KV.of("a", 3));

    assertThat(reduce(pairs, (a, b) -> a.longValue() + b.longValue())).isEqualTo(pairs);
    assertThat(reduce(pairs, (a, b) -> null)).isEqualTo(pairs);
  }

  @Test
  void losesNothingWhenItFillsUp() throws Exception {
    List<KV<Integer, Long>> pairs =
        new Random(1).ints(400_000, 0, 200_000).mapToObj(n -> KV.of(n, n + 1L)).toList();

    List<KV<Integer, Long>> reduced = reduce(pairs, Long::sum);

    assertThat(reduced.size()).isBetween(200_000, 300_000);
    assertThat(sums(reduced)).isEqualTo(sums(pairs));
  }

  private static Map<Integer, Long> sums(List<KV<Integer, Long>> pairs) {
    Map<Integer, Long> sums = new HashMap<>();
    pairs.forEach(pair -> sums.merge(pair.getKey(), pair.getValue(), Long::sum));
    return sums;
  }
}
