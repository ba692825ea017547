package dev.tidemark.dstream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares with what Spark 4.3.0 gave for the same programs, if the recording is at hand. */
class SparkRecordingTest {
  private static final Path RECORDING =
      Path.of(System.getProperty("tidemark.shared", "../../shared"), "spark/dstream.json");
  private static final ObjectMapper JSON = new ObjectMapper();

  private JsonNode recording;

  @BeforeEach
  void readRecording() throws IOException {
    assumeTrue(Files.exists(RECORDING), RECORDING + " is missing");
    recording = JSON.readTree(RECORDING.toFile());
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void everyCaseGivesSparksBatches(boolean oneBatchAtATime) throws Exception {
    Map<JsonNode, TestJob.Output<?>> outputs = new LinkedHashMap<>();
    try (TestJob job = new TestJob()) {
      for (JsonNode test : recording.get("cases")) {
        outputs.put(test, job.record(program(test.get("name").asText(), new Inputs(job, test))));
      }
      job.start();
      for (long time = oneBatchAtATime ? 1000 : 7000; time <= 7000; time += 1000) {
        job.advanceTo(time);
      }
      job.context.stop();
    }
    assertThat(outputs).hasSize(32);
    outputs.forEach(
        (test, output) -> {
          Map<Long, Object> expected = new LinkedHashMap<>();
          for (int i = 0; i < test.get("output").size(); i++) {
            JsonNode batch = test.get("output").get(i);
            if (!batch.isNull()) {
              expected.put(1000L * (i + 1), sorted(batch));
            }
          }
          Map<Long, Object> actual = new LinkedHashMap<>();
          output
              .byTime()
              .forEach((t, rows) -> actual.put(t, sorted(JSON.valueToTree(plain(rows)))));
          assertThat(actual).as(test.get("name").asText()).isEqualTo(expected);
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4})
  void printGivesSparksText(int index) {
    JsonNode test = recording.get("print").get(index);
    PrintStream original = System.out;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setOut(new PrintStream(printed, true, UTF_8));
    boolean shuffled = index >= 3;
    try (TestJob job = new TestJob()) {
      Inputs in = new Inputs(job, test);
      switch (test.get("call").asText()) {
        case "print()" -> in.numbers().print();
        case "print(2)" -> in.numbers().print(2);
        case "pairs.print()" -> in.pairs().print();
        case "groupByKey().print()" -> in.pairs().groupByKey().print();
        case "leftOuterJoin(input2).print()" -> in.pairs().leftOuterJoin(in.others()).print();
        default -> throw new AssertionError(test);
      }
      job.run(3);
    } finally {
      System.setOut(original);
    }
    List<String> batches = List.of(printed.toString(UTF_8).split("(?<=\n\n)"));
    List<String> expected = JSON.convertValue(test.get("text"), new TypeReference<>() {});
    // After a shuffle Spark's order of keys is that of its partitions, and is not promised.
    assertThat(shuffled ? withRowsSorted(batches) : batches)
        .isEqualTo(shuffled ? withRowsSorted(expected) : expected);
  }

  @Test
  void everyMethodOfSparksIsHereOrOnTheDocsPage() throws IOException {
    String page = Files.readString(Path.of("../docs/dstream.md"));
    for (Class<?> type :
        List.of(JavaStreamingContext.class, JavaDStream.class, JavaPairDStream.class)) {
      for (JsonNode method : recording.get("methods").get(type.getSimpleName())) {
        assertThat(page).as(type.getSimpleName()).containsPattern("`" + method.asText() + "[`(]");
      }
    }
  }

  private static List<List<String>> withRowsSorted(List<String> batches) {
    List<List<String>> all = new ArrayList<>();
    for (String batch : batches) {
      List<String> lines = new ArrayList<>(batch.lines().toList());
      lines.subList(3, lines.size() - 1).sort(null);
      all.add(lines);
    }
    return all;
  }

  private static JavaDStreamLike<?, ?> program(String name, Inputs in) {
    Duration one = Durations.seconds(1);
    Duration two = Durations.seconds(2);
    Duration three = Durations.seconds(3);
    Function2<Integer, Integer, Integer> add = Integer::sum;
    Function2<Integer, Integer, Integer> subtract = (a, b) -> a - b;
    return switch (name) {
      case "map" -> in.numbers().map(n -> n * 10);
      case "flatMap" -> in.words().flatMap(line -> Arrays.asList(line.split(" ")).iterator());
      case "filter" -> in.numbers().filter(n -> n % 2 == 0);
      case "count" -> in.words().count();
      case "reduce" -> in.numbers().reduce(add);
      case "countByValue" -> in.words().countByValue();
      case "reduceByKey" -> in.pairs().reduceByKey(add);
      case "groupByKey" -> in.pairs().groupByKey();
      case "join" -> in.pairs().join(in.others());
      case "leftOuterJoin" -> in.pairs().leftOuterJoin(in.others());
      case "rightOuterJoin" -> in.pairs().rightOuterJoin(in.others());
      case "fullOuterJoin" -> in.pairs().fullOuterJoin(in.others());
      case "cogroup" -> in.pairs().cogroup(in.others());
      case "union" -> in.pairs().union(in.others());
      case "window_3_1" -> in.numbers().window(three);
      case "window_3_2" -> in.numbers().window(three, two);
      case "window_2_2" -> in.numbers().window(two, two);
      case "window_1_2" -> in.numbers().window(one, two);
      case "countByWindow_2_1", "countByWindow_empty_start" -> in.words().countByWindow(two, one);
      case "reduceByWindow_2_1" -> in.numbers().reduceByWindow(add, two, one);
      case "reduceByKeyAndWindow_2_1" -> in.pairs().reduceByKeyAndWindow(add, two, one);
      case "reduceByKeyAndWindow_3_2" -> in.pairs().reduceByKeyAndWindow(add, three, two);
      case "reduceByKeyAndWindow_inverse_2_1" ->
          in.pairs().reduceByKeyAndWindow(add, subtract, two, one);
      case "reduceByKeyAndWindow_inverse_filter_2_1" ->
          in.pairs().reduceByKeyAndWindow(add, subtract, two, one, 2, pair -> pair._2 != 0);
      case "groupByKeyAndWindow_2_1" -> in.pairs().groupByKeyAndWindow(two, one);
      case "countByValueAndWindow_2_1" -> in.words().countByValueAndWindow(two, one);
      case "updateStateByKey_sum" ->
          in.pairs().<Integer>updateStateByKey((values, sum) -> Optional.of(sum(values, sum)));
      case "updateStateByKey_remove_at_zero" ->
          in.pairs()
              .<Integer>updateStateByKey(
                  (values, sum) ->
                      sum(values, sum) == 0 ? Optional.absent() : Optional.of(sum(values, sum)));
      case "updateStateByKey_remove_when_idle" ->
          in.pairs()
              .<Integer>updateStateByKey(
                  (values, sum) ->
                      values.isEmpty() ? Optional.absent() : Optional.of(sum(values, sum)));
      case "mapWithState" -> runningSums(in);
      case "mapWithState_stateSnapshots" -> runningSums(in).stateSnapshots();
      default -> throw new AssertionError("no program for " + name);
    };
  }

  private static JavaMapWithStateDStream<String, Integer, Integer, Tuple2<String, Integer>>
      runningSums(Inputs in) {
    return in.pairs()
        .mapWithState(
            StateSpec.function(
                (String key, Optional<Integer> value, State<Integer> state) -> {
                  int sum = value.get() + state.getOption().or(0);
                  if (sum == 0) {
                    state.remove();
                  } else {
                    state.update(sum);
                  }
                  return new Tuple2<>(key, sum);
                }));
  }

  private static int sum(List<Integer> values, Optional<Integer> state) {
    return values.stream().reduce(state.or(0), Integer::sum);
  }

  /** A value as the recording writes it. */
  private static Object plain(Object value) {
    if (value instanceof Tuple2<?, ?> pair) {
      return Arrays.asList(plain(pair._1), plain(pair._2));
    }
    if (value instanceof Optional<?> optional) {
      return optional.orNull();
    }
    if (value instanceof List<?> list) {
      return list.stream()
          .map(SparkRecordingTest::plain)
          .sorted(Comparator.comparing(item -> item instanceof Integer n ? n : 0))
          .toList();
    }
    return value;
  }

  private static List<String> sorted(JsonNode rows) {
    return StreamSupport.stream(rows.spliterator(), false).map(Object::toString).sorted().toList();
  }

  private record Inputs(TestJob job, JsonNode test) {
    JavaDStream<Integer> numbers() {
      return job.inputOf(
          JSON.convertValue(test.get("input"), new TypeReference<List<List<Integer>>>() {}));
    }

    JavaDStream<String> words() {
      return job.inputOf(
          JSON.convertValue(test.get("input"), new TypeReference<List<List<String>>>() {}));
    }

    JavaPairDStream<String, Integer> pairs() {
      return pairsIn("input");
    }

    JavaPairDStream<String, Integer> others() {
      return pairsIn("input2");
    }

    private JavaPairDStream<String, Integer> pairsIn(String field) {
      return job.inputOf(
              JSON.convertValue(test.get(field), new TypeReference<List<List<List<Object>>>>() {}))
          .mapToPair(pair -> new Tuple2<>((String) pair.get(0), (Integer) pair.get(1)));
    }
  }
}
