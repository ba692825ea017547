package dev.tidemark.dstream;

import static dev.tidemark.dstream.Durations.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Random chains of windows, reductions and state, against the same on plain lists. */
class RandomProgramsTest {
  private static final int BATCHES = 14;

  /** A stream, and what it should hold at each second. */
  private record Both(
      JavaPairDStream<Integer, Integer> stream,
      int slide,
      NavigableMap<Integer, List<Tuple2<Integer, Integer>>> expected) {}

  @ParameterizedTest
  @CsvSource({
    "1, 12, --runner=TidemarkRunner",
    "2, 12, --workers=1",
    "3, 12, --workers=4",
    "4, 2, --runner=DirectRunner"
  })
  void agreeWithPlainLists(long seed, int programs, String option) {
    Random random = new Random(seed);
    Map<Both, TestJob.Output<Tuple2<Integer, Integer>>> outputs = new HashMap<>();
    try (TestJob job = new TestJob(option)) {
      Both input = input(job, random);
      for (int i = 0; i < programs; i++) {
        Both program = input;
        for (int depth = 1 + random.nextInt(3); depth > 0; depth--) {
          program = extend(program, random);
        }
        outputs.put(program, job.record(program.stream()));
      }
      job.run(BATCHES);
    }
    outputs.forEach(
        (program, output) -> {
          assertThat(output.byTime()).hasSameSizeAs(program.expected());
          program
              .expected()
              .forEach(
                  (second, rows) ->
                      assertThat(output.byTime().get(second * 1000L))
                          .containsExactlyInAnyOrderElementsOf(rows));
        });
  }

  private static Both input(TestJob job, Random random) {
    NavigableMap<Integer, List<Tuple2<Integer, Integer>>> batches = new TreeMap<>();
    for (int second = 1; second <= BATCHES; second++) {
      batches.put(
          second,
          random.ints(random.nextInt(5), 0, 100).mapToObj(n -> new Tuple2<>(n % 4, n)).toList());
    }
    return new Both(
        JavaPairDStream.fromJavaDStream(job.inputOf(List.copyOf(batches.values()))), 1, batches);
  }

  private static Both extend(Both in, Random random) {
    int length = in.slide() * (1 + random.nextInt(4));
    int slide = in.slide() * (1 + random.nextInt(3));
    JavaPairDStream<Integer, Integer> stream = in.stream();
    return switch (random.nextInt(4)) {
      case 0 -> over(in, stream.window(seconds(length), seconds(slide)), length, slide, false);
      case 1 -> over(in, stream.reduceByKey(Integer::sum), in.slide(), in.slide(), true);
      case 2 ->
          over(
              in,
              stream.reduceByKeyAndWindow(Integer::sum, seconds(length), seconds(slide)),
              length,
              slide,
              true);
      default ->
          over(
              in,
              stream.updateStateByKey(
                  (values, sum) -> Optional.of(values.stream().reduce(sum.or(0), Integer::sum))),
              BATCHES,
              in.slide(),
              true);
    };
  }

  private static Both over(
      Both in, JavaPairDStream<Integer, Integer> stream, int length, int slide, boolean summed) {
    NavigableMap<Integer, List<Tuple2<Integer, Integer>>> expected = new TreeMap<>();
    for (int second = slide; second <= BATCHES; second += slide) {
      List<Tuple2<Integer, Integer>> rows = new ArrayList<>();
      in.expected().subMap(second - length, false, second, true).values().forEach(rows::addAll);
      if (summed) {
        Map<Integer, Integer> sums = new HashMap<>();
        rows.forEach(row -> sums.merge(row._1, row._2, Integer::sum));
        rows.clear();
        sums.forEach((key, sum) -> rows.add(new Tuple2<>(key, sum)));
      }
      expected.put(second, rows);
    }
    return new Both(stream, slide, expected);
  }
}
