package dev.tidemark.dstream;

import static dev.tidemark.dstream.Durations.seconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tidemark.dstream.TestJob.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OperationsTest {
  private static final AtomicInteger CALLS = new AtomicInteger();

  private final TestJob job = new TestJob();

  private record Place(String city, Thread.State state) {}

  /** Mutable, not serializable, and without a constructor that takes nothing. */
  private static final class Mean {
    int sum;
    int count = 1;

    Mean(int first) {
      sum = first;
    }

    Mean add(Mean other) {
      sum += other.sum;
      count += other.count;
      return this;
    }

    @Override
    public String toString() {
      return sum + "/" + count;
    }
  }

  @AfterEach
  void stop() {
    job.close();
  }

  @Test
  void rowOperations() {
    JavaDStream<String> words = job.input(List.of("ab", "c"), List.of());
    Output<?> letters =
        job.record(
            words
                .flatMapToPair(w -> w.chars().mapToObj(c -> new Tuple2<>(w, (char) c)).iterator())
                .flatMapValues(c -> List.of(c, c).iterator())
                .mapValues(Character::toUpperCase)
                .filter(pair -> pair._2 != 'B'));
    Output<?> counts = job.record(words.count());
    job.run(2);

    assertThat(letters.texts()).containsExactly("(ab,A) (ab,A) (c,C) (c,C)", "");
    assertThat(counts.texts()).containsExactly("2", "0");
  }

  @Test
  void partitionsAreWholeBatchesUnlessRepartitioned() {
    JavaDStream<Integer> numbers = job.input(IntStream.range(0, 90).boxed().toList(), List.of());
    Output<?> whole = job.record(numbers.mapPartitions(rows -> List.of(rows.hasNext()).iterator()));
    Output<List<Integer>> parts = job.record(numbers.repartition(3).glom());
    job.run(2);

    assertThat(whole.texts()).containsExactly("true", "false");
    assertThat(parts.batches().get(0)).hasSize(3).noneMatch(List::isEmpty);
    assertThat(parts.batches().get(0).stream().flatMap(List::stream))
        .hasSize(90)
        .doesNotHaveDuplicates();
  }

  @Test
  void aSharedStreamIsComputedOnceAndAnUnusedOneNever() {
    CALLS.set(0);
    JavaDStream<Integer> numbers = job.input(List.of(1, 2));
    JavaDStream<Integer> shared = numbers.map(n -> CALLS.incrementAndGet());
    JavaPairDStream<Integer, Integer> windowed =
        numbers.mapToPair(n -> new Tuple2<>(n, CALLS.incrementAndGet())).window(seconds(2));
    numbers.map(n -> CALLS.addAndGet(100));
    job.record(shared.map(n -> n));
    job.record(shared.count());
    job.record(windowed.groupByKey());
    job.record(windowed.reduceByKey(Integer::sum));
    job.run(2);

    assertThat(CALLS).hasValue(4);
  }

  @Test
  void functionsMayChangeTheirArguments() {
    JavaPairDStream<String, Mean> means =
        job.pairs("a=1 a=2", "a=4", "a=8", "").mapValues(Mean::new);
    Output<?> windows = job.record(means.reduceByKeyAndWindow(Mean::add, seconds(3)));
    Output<?> batches = job.record(means.combineByKey(mean -> mean, Mean::add, Mean::add));
    JavaPairDStream<String, Mean> states =
        means.updateStateByKey(
            (values, state) ->
                Optional.of(values.stream().reduce(state.or(new Mean(0)), Mean::add)));
    Output<?> history = job.record(states.window(seconds(2)));
    job.run(4);

    assertThat(windows.texts()).containsExactly("(a,3/2)", "(a,7/3)", "(a,15/4)", "(a,12/2)");
    assertThat(batches.texts()).containsExactly("(a,3/2)", "(a,4/1)", "(a,8/1)", "");
    assertThat(history.texts())
        .containsExactly("(a,3/3)", "(a,3/3) (a,7/4)", "(a,15/5) (a,7/4)", "(a,15/5) (a,15/5)");
  }

  @Test
  void aRowThatOneStreamChangesStaysAsItWasForTheOthers() {
    JavaPairDStream<String, Mean> means = job.pairs("a=1 a=1").mapValues(Mean::new);
    Output<?> mapped = job.record(means.mapValues(mean -> mean.add(new Mean(10))));
    Output<?> spread = job.record(means.repartition(2).mapValues(mean -> mean.add(new Mean(20))));
    Output<?> reduced = job.record(means.reduceByKey((a, b) -> b.add(a)));
    Output<?> untouched = job.record(means);
    job.run(1);

    assertThat(mapped.texts()).containsExactly("(a,11/2) (a,11/2)");
    assertThat(spread.texts()).containsExactly("(a,21/2) (a,21/2)");
    assertThat(reduced.texts()).containsExactly("(a,2/2)");
    assertThat(untouched.texts()).containsExactly("(a,1/1) (a,1/1)");
  }

  @Test
  void aRowThatOneWindowChangesStaysAsItWasForTheNext() {
    Output<?> rows =
        job.record(
            job.input(List.of(1)).map(Mean::new).window(seconds(2)).map(m -> m.add(new Mean(10))));
    Output<?> groups =
        job.record(
            job.pairs("a=1")
                .mapValues(Mean::new)
                .groupByKeyAndWindow(seconds(2))
                .mapValues(means -> means.iterator().next().add(new Mean(10))));
    job.run(2);

    assertThat(rows.texts()).containsExactly("11/2", "11/2");
    assertThat(groups.texts()).containsExactly("(a,11/2)", "(a,11/2)");
  }

  @Test
  void aBatchIsOutputBeforeTheNextLeavesTheQueue() {
    CALLS.set(0);
    List<Integer> readSoFar = new ArrayList<>();
    try (TestJob late = new TestJob("--adaptiveBatches=false")) {
      late.input(List.of(1), List.of(2), List.of(3))
          .map(n -> CALLS.incrementAndGet())
          .foreachBatch(rows -> readSoFar.add(CALLS.get()));
      late.run(3);
    }

    assertThat(readSoFar).containsExactly(1, 2, 3);
  }

  @Test
  void recordsTuplesListsAndNullAreKeys() {
    Place oslo = new Place("Oslo", Thread.State.NEW);
    List<Object> keys =
        Arrays.asList(
            oslo,
            new Place("Oslo", Thread.State.NEW),
            new Tuple2<>(1, oslo),
            new Tuple2<>(1, oslo),
            List.of(1, 2),
            new ArrayList<>(List.of(1, 2)),
            null,
            null);
    Output<Tuple2<Object, Integer>> counts =
        job.record(
            job.input(keys, keys)
                .mapToPair(key -> new Tuple2<>(key, 1))
                .<Integer>updateStateByKey((ones, sum) -> Optional.of(sum.or(0) + ones.size())));
    job.run(2);

    assertThat(counts.batches().get(1)).hasSize(4).allMatch(count -> count._2 == 4);
  }

  @Test
  void keysThatAreNearlyAlikeStayApartHoweverManyThereAre() {
    List<Object> keys =
        new ArrayList<>(List.of("", "\0", "\0\0", "a", "\0a", "a\0", "\u0161", "\1a", 97, 97L, -1));
    for (int length = 7; length <= 17; length++) {
      keys.add("\u00ff".repeat(length));
      keys.add("y" + "\u00ff".repeat(length - 1));
    }
    IntStream.range(0, 3000).forEach(n -> keys.add("word " + n));
    Output<Tuple2<Object, Long>> counts =
        job.record(
            job.input(keys, keys).flatMap(key -> List.of(key, key).iterator()).countByValue());
    job.run(2);

    for (List<Tuple2<Object, Long>> batch : counts.batches()) {
      assertThat(batch).hasSameSizeAs(keys).allMatch(count -> count._2 == 2);
    }
    assertThat(counts.batches()).hasSize(2);
  }

  @Test
  void anUnsafeKeyFailsTheJobWithTheReason() {
    job.input(List.of("a")).map(word -> word.toCharArray()).countByValue().print();

    assertThatThrownBy(() -> job.run(1))
        .hasStackTraceContaining("cannot group by a key of type char[]: it is an array");
  }

  @Test
  void anArrayMayBeTheKeyOfAPairThatIsNotGrouped() {
    Output<Tuple2<int[], Integer>> pairs =
        job.record(job.input(List.of(7)).mapToPair(n -> new Tuple2<>(new int[] {n}, n)));
    job.run(1);

    assertThat(pairs.batches().get(0).get(0)._1).containsExactly(7);
  }

  @Test
  void windowsNestAndKeepState() {
    JavaPairDStream<String, Integer> slow =
        job.pairs("a=1", "a=2", "a=4", "a=8", "", "a=16", "a=32")
            .reduceByKeyAndWindow(Integer::sum, seconds(2), seconds(2));
    Output<?> nested = job.record(slow.reduceByKeyAndWindow(Integer::sum, seconds(4)));
    Output<?> calls =
        job.record(slow.<Integer>updateStateByKey((values, n) -> Optional.of(n.or(0) + 1)));
    Output<?> counts = job.record(slow.count());
    job.run(7);

    assertThat(nested.byTime()).containsOnlyKeys(2000L, 4000L, 6000L);
    assertThat(nested.texts()).containsExactly("(a,3)", "(a,15)", "(a,28)");
    assertThat(calls.texts()).containsExactly("(a,1)", "(a,2)", "(a,3)");
    assertThat(counts.texts()).containsExactly("1", "1", "1");
  }

  @Test
  void mapWithStateStartsFromItsInitialStateAndTimesOut() {
    StateSpec<String, Integer, Integer, String> spec =
        StateSpec.function(
            (Time time, String key, Optional<Integer> value, State<Integer> state) -> {
              if (state.isTimingOut()) {
                return Optional.of(key + " left with " + state.get() + " at " + time);
              }
              state.update(state.getOption().or(0) + value.get());
              return Optional.empty();
            });
    JavaMapWithStateDStream<String, Integer, Integer, String> mapped =
        job.pairs("a=1", "", "a=2")
            .mapWithState(
                spec.timeout(seconds(2))
                    .initialState(List.of(new Tuple2<>("a", 10), new Tuple2<>("z", 5))));
    Output<?> rows = job.record(mapped);
    Output<?> states = job.record(mapped.stateSnapshots());
    job.run(6);

    assertThat(rows.texts())
        .containsExactly("", "", "", "z left with 5 at 4000 ms", "", "a left with 13 at 6000 ms");
    assertThat(states.texts())
        .containsExactly("(a,11) (z,5)", "(a,11) (z,5)", "(a,13) (z,5)", "(a,13)", "(a,13)", "");
  }

  @Test
  void oneSourcesRowsKeepTheirOrderWithinABatch() throws InterruptedException {
    ListSource source = new ListSource();
    JavaDStream<String> lines = job.context.beamStream(source);
    Output<String> rows = job.record(lines);
    Output<Tuple2<Integer, List<String>>> values =
        job.record(
            lines
                .mapToPair(line -> new Tuple2<>(0, line))
                .<List<String>>updateStateByKey((fresh, state) -> Optional.of(fresh)));
    job.start();
    List<String> sent = IntStream.range(0, 50).mapToObj(String::valueOf).toList();
    for (String line : sent) {
      source.deliver(line);
    }
    job.advanceTo(1000);

    assertThat(rows.batches()).containsExactly(sent);
    assertThat(values.batches().get(0).get(0)._2).isEqualTo(sent);
  }

  @Test
  void outputsRunInTheOrderOfTheProgram() {
    List<String> calls = new ArrayList<>();
    JavaDStream<Integer> numbers = job.input(List.of(1), List.of(2));
    numbers.reduce(Integer::sum).foreachBatch(rows -> calls.add("first " + rows));
    numbers.foreachBatch(rows -> calls.add("second " + rows));
    job.run(2);

    assertThat(calls).containsExactly("first [1]", "second [1]", "first [2]", "second [2]");
  }

  @Test
  void savesADirectoryForEachBatch(@TempDir Path directory) throws IOException {
    job.pairs("é=1 b=2", "").saveAsTextFiles(directory + "/out", "txt");
    job.run(2);

    assertThat(Files.readString(directory.resolve("out-1000.txt/part-00000")))
        .isEqualTo("(é,1)\n(b,2)\n");
    assertThat(directory.resolve("out-2000.txt/part-00000")).isEmptyFile();
    assertThat(directory.resolve("out-2000.txt").toFile().list())
        .containsExactlyInAnyOrder("part-00000", "_SUCCESS");
  }
}
