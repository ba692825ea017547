package dev.tidemark.dashboard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.joda.time.Duration.standardSeconds;
import static org.joda.time.Instant.ofEpochSecond;

import dev.tidemark.runner.testing.TestDriver;
import dev.tidemark.runner.testing.TestInput;
import dev.tidemark.runner.testing.TestOutput;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.CoderRegistry;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.ListCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.GroupIntoBatches;
import org.apache.beam.sdk.transforms.windowing.AfterPane;
import org.apache.beam.sdk.transforms.windowing.AfterWatermark;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.Sessions;
import org.apache.beam.sdk.transforms.windowing.SlidingWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.transforms.windowing.WindowFn;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TimestampedValue;
import org.apache.beam.sdk.values.ValueInSingleWindow;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random rows through every kind of state give the same panes, batch by batch, under any view. */
class ViewsChangeNothingTest {
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void resultsAreTheSame(int seed) {
    String file = "--explainFile=" + directory.resolve("explained");
    List<String> plain = run(seed, "--workers=2");

    assertThat(plain).hasSizeGreaterThan(500);
    assertThat(run(seed, "--workers=2", "--explain=json", "--dashboardPort=0", file))
        .isEqualTo(plain);
    assertThat(run(seed, "--workers=2", "--explain=table", "--explainKey=1", file))
        .isEqualTo(plain);
  }

  private static List<String> run(int seed, String... arguments) {
    Random random = new Random(seed);
    List<String> results = new ArrayList<>();
    try (TestDriver driver = TestDriver.create(CountingJob.options(arguments))) {
      TestInput<KV<Integer, Integer>> input =
          driver.input("Rows", KvCoder.of(VarIntCoder.of(), VarIntCoder.of()));
      List<TestOutput<?>> outputs = branches(driver, input.rows());
      for (int batch = 0; batch < 20; batch++) {
        int now = 20 + 2 * batch;
        input.addBatch(
            IntStream.range(0, random.nextInt(12))
                .mapToObj(i -> KV.of(random.nextInt(4), random.nextInt(100)))
                .map(row -> TimestampedValue.of(row, ofEpochSecond(now - random.nextInt(20))))
                .toList(),
            ofEpochSecond(now - 6));
        take(outputs, results);
      }
      driver.finish();
      take(outputs, results);
    }
    return results;
  }

  private static List<TestOutput<?>> branches(
      TestDriver driver, PCollection<KV<Integer, Integer>> rows) {
    List<WindowFn<Object, ?>> windows =
        List.of(
            FixedWindows.of(standardSeconds(10)),
            SlidingWindows.of(standardSeconds(12)).every(standardSeconds(3)),
            Sessions.withGapDuration(standardSeconds(3)));
    List<TestOutput<?>> outputs = new ArrayList<>();
    for (WindowFn<Object, ?> fn : windows) {
      Window<KV<Integer, Integer>> plain = Window.into(fn);
      var triggered =
          plain
              .triggering(
                  AfterWatermark.pastEndOfWindow()
                      .withEarlyFirings(AfterPane.elementCountAtLeast(3))
                      .withLateFirings(AfterPane.elementCountAtLeast(2)))
              .withAllowedLateness(standardSeconds(5));
      for (var window :
          List.of(plain, triggered.accumulatingFiredPanes(), triggered.discardingFiredPanes())) {
        String name = "Branch" + outputs.size();
        var windowed = rows.apply(name, window);
        outputs.add(driver.output(windowed.apply(name + "Combine", Combine.perKey(new Concat()))));
        outputs.add(driver.output(windowed.apply(name + "Group", GroupByKey.create())));
      }
    }
    var batches = GroupIntoBatches.<Integer, Integer>ofSize(4);
    outputs.add(driver.output(rows.apply("Batches", batches)));
    return outputs;
  }

  private static void take(List<TestOutput<?>> outputs, List<String> results) {
    results.add("next batch");
    for (TestOutput<?> output : outputs) {
      output.take().stream().map(ViewsChangeNothingTest::text).sorted().forEach(results::add);
    }
  }

  private static String text(ValueInSingleWindow<?> row) {
    KV<?, ?> pair = (KV<?, ?>) row.getValue();
    List<String> values = new ArrayList<>();
    ((Iterable<?>) pair.getValue()).forEach(value -> values.add(value.toString()));
    Collections.sort(values);
    return List.of(pair.getKey(), values, row.getWindow(), row.getTimestamp(), row.getPaneInfo())
        .toString();
  }

  /**
   * Takes every liberty that Beam allows, so a view that touches live state loses or doubles rows.
   */
  private static final class Concat
      extends Combine.CombineFn<Integer, List<Integer>, List<Integer>> {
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
      var parts = all.iterator();
      List<Integer> first = parts.next();
      parts.forEachRemaining(first::addAll);
      return first;
    }

    @Override
    public List<Integer> extractOutput(List<Integer> rows) {
      rows.add(-1);
      return rows;
    }

    @Override
    public Coder<List<Integer>> getAccumulatorCoder(CoderRegistry registry, Coder<Integer> input) {
      return ListCoder.of(input);
    }
  }
}
