package dev.tidemark.runner.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.runner.support.Feed;
import dev.tidemark.runner.support.Jobs;
import dev.tidemark.runner.support.Sink;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.CoderRegistry;
import org.apache.beam.sdk.coders.DelegateCoder;
import org.apache.beam.sdk.coders.ListCoder;
import org.apache.beam.sdk.coders.MapCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.transforms.windowing.SlidingWindows;
import org.apache.beam.sdk.transforms.windowing.TimestampCombiner;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.joda.time.Duration;
import org.junit.jupiter.api.Test;

/** A CombineFn may keep parts of the accumulators that it merges. */
final class SharedAccumulatorsTest {
  private final Pipeline pipeline = Jobs.pipeline("--workers=2");

  /** Legal in Beam: changes only the first accumulator, but takes over the others' inner lists. */
  static final class ByTag
      extends Combine.CombineFn<Integer, Map<Integer, List<Integer>>, Integer> {
    @Override
    public Map<Integer, List<Integer>> createAccumulator() {
      return new TreeMap<>();
    }

    @Override
    public Map<Integer, List<Integer>> addInput(Map<Integer, List<Integer>> into, Integer row) {
      // Tags repeat only from row 2000 on.
      into.computeIfAbsent(row < 2000 ? row : -1, tag -> new ArrayList<>()).add(row);
      return into;
    }

    @Override
    public Map<Integer, List<Integer>> mergeAccumulators(
        Iterable<Map<Integer, List<Integer>>> all) {
      Iterator<Map<Integer, List<Integer>>> rest = all.iterator();
      Map<Integer, List<Integer>> into = rest.next();
      rest.forEachRemaining(
          other ->
              other.forEach(
                  (tag, rows) ->
                      into.merge(
                          tag,
                          rows,
                          (a, b) -> {
                            a.addAll(b);
                            return a;
                          })));
      return into;
    }

    @Override
    public Integer extractOutput(Map<Integer, List<Integer>> all) {
      return all.values().stream().mapToInt(List::size).sum();
    }

    @Override
    public Coder<Map<Integer, List<Integer>>> getAccumulatorCoder(
        CoderRegistry r, Coder<Integer> c) {
      return MapCoder.of(
          VarIntCoder.of(),
          DelegateCoder.of(
              ListCoder.of(VarIntCoder.of()), l -> l, l -> (List<Integer>) new ArrayList<>(l)));
    }
  }

  private void countsInSlidingWindows(int first, Window<Integer> window) {
    Feed feed = new Feed();
    IntStream.range(0, 400).forEach(i -> feed.batch(first + 20L * i, first + 20 * i));
    var sink =
        Sink.of(
            feed.end()
                .into(pipeline)
                .apply(window)
                .apply(WithKeys.of(0))
                .apply(Combine.perKey(new ByTag())));
    Jobs.run(pipeline);
    assertThat(sink.values().stream().mapToInt(KV::getValue).max().getAsInt())
        .as("rows in a window")
        .isEqualTo(4);
  }

  private static Window<Integer> sliding() {
    return Window.into(SlidingWindows.of(Duration.millis(80)).every(Duration.millis(10)));
  }

  @Test
  void slicesStayAsTheyAre() {
    countsInSlidingWindows(0, sliding());
  }

  /** Here every row has the same tag, from the start. */
  @Test
  void aPartialResultForSeveralWindowsStaysAsItIs() {
    countsInSlidingWindows(2000, sliding().withTimestampCombiner(TimestampCombiner.EARLIEST));
  }
}
