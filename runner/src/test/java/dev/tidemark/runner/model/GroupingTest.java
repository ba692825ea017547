package dev.tidemark.runner.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.runner.support.Feed;
import dev.tidemark.runner.support.Jobs;
import dev.tidemark.runner.support.Sink;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.Redistribute;
import org.apache.beam.sdk.transforms.Sum;
import org.apache.beam.sdk.transforms.Values;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.transforms.windowing.SlidingWindows;
import org.apache.beam.sdk.transforms.windowing.TimestampCombiner;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.apache.beam.sdk.values.ValueInSingleWindow;
import org.joda.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Output times, accumulators and the order of rows. */
@Timeout(120)
class GroupingTest {
  private final Pipeline pipeline = Jobs.pipeline("--workers=4");

  private static Window<Integer> sliding() {
    return Window.into(SlidingWindows.of(Duration.millis(30)).every(Duration.millis(10)));
  }

  private PCollection<Integer> threeBatches() {
    return new Feed().batch(0, 14, 12).batch(0, 17).batch(0, 15).end().into(pipeline);
  }

  @ParameterizedTest
  @EnumSource(TimestampCombiner.class)
  void theTimestampCombinerSetsTheTimeOfAResult(TimestampCombiner combiner) {
    PCollection<Integer> rows = threeBatches();
    List<Sink<?>> sinks = new ArrayList<>();
    for (Window<Integer> window :
        List.of(Streams.<Integer>fixed(1), sliding(), Streams.<Integer>sessions(1))) {
      var keyed =
          rows.apply("Window " + sinks.size(), window.withTimestampCombiner(combiner))
              .apply("Key " + sinks.size(), WithKeys.of("a"));
      sinks.add(Sink.of(keyed.apply("Group " + sinks.size(), GroupByKey.create())));
      sinks.add(Sink.of(keyed.apply("Sum " + sinks.size(), Sum.integersPerKey())));
    }
    Jobs.run(pipeline);
    for (Sink<?> sink : sinks) {
      assertThat(sink.rows()).isNotEmpty();
      for (ValueInSingleWindow<?> row : sink.rows()) {
        long expected =
            switch (combiner) {
              case EARLIEST -> 12;
              case LATEST -> 17;
              case END_OF_WINDOW -> row.getWindow().maxTimestamp().getMillis();
            };
        assertThat(row.getTimestamp().getMillis()).as("%s", row).isEqualTo(expected);
      }
    }
  }

  /** Empties every accumulator that it merges. */
  static final class Greedy extends Combine.CombineFn<Integer, List<Integer>, Integer> {
    private static final long serialVersionUID = 1;

    @Override
    public List<Integer> createAccumulator() {
      return new ArrayList<>();
    }

    @Override
    public List<Integer> addInput(List<Integer> rows, Integer row) {
      rows.add(row);
      return rows;
    }

    @Override
    public List<Integer> mergeAccumulators(Iterable<List<Integer>> all) {
      List<Integer> merged = new ArrayList<>();
      for (List<Integer> rows : all) {
        merged.addAll(rows);
        rows.clear();
      }
      return merged;
    }

    @Override
    public Integer extractOutput(List<Integer> rows) {
      return rows.stream().mapToInt(row -> row).sum();
    }
  }

  @Test
  void aCombinerThatChangesItsOtherAccumulatorsIsRightInSlidingWindows() {
    var sink =
        Sink.of(
            new Feed()
                .batch(10, 1, 12)
                .batch(20, 24)
                .batch(30, 38)
                .end()
                .into(pipeline)
                .apply(sliding())
                .apply(WithKeys.of("a"))
                .apply(Combine.perKey(new Greedy()))
                .apply(Values.create()));
    Jobs.run(pipeline);
    assertThat(sink.values())
        .containsExactlyInAnyOrder(1, 1 + 12, 1 + 12 + 24, 12 + 24 + 38, 24 + 38, 38);
  }

  @Test
  void theRowsOfAKeyKeepTheirOrderAcrossBatches() {
    Feed feed = new Feed();
    for (int first = 0; first < 5000; first += 250) {
      feed.batch(first, IntStream.range(first, first + 250).boxed().toArray(Integer[]::new));
    }
    var sink =
        Sink.of(
            feed.end()
                .into(pipeline)
                .apply(
                    WithKeys.of((Integer row) -> row % 7).withKeyType(TypeDescriptors.integers()))
                .apply(Redistribute.byKey())
                .apply(Values.create()));
    Jobs.run(pipeline);
    assertThat(sink.values()).hasSize(5000);
    assertThat(sink.values().stream().collect(Collectors.groupingBy(row -> row % 7)).values())
        .allSatisfy(rows -> assertThat(rows).isSorted());
  }

  @Test
  void aSourceThatAsksForItIsDeduplicated() {
    var sink =
        Sink.of(new Feed().deduplicated().batch(0, 1, 2, 1).batch(0, 2, 3).end().into(pipeline));
    Jobs.run(pipeline);
    assertThat(sink.values()).containsExactly(1, 2, 3);
  }
}
