package dev.tidemark.runner.console;

import static dev.tidemark.runner.console.Explained.counted;
import static dev.tidemark.runner.console.Explained.feed;
import static dev.tidemark.runner.console.Explained.fixed;
import static org.apache.beam.sdk.values.TypeDescriptors.kvs;
import static org.apache.beam.sdk.values.TypeDescriptors.strings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.joda.time.Duration.standardSeconds;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tidemark.runner.TidemarkOptions;
import dev.tidemark.runner.testing.TestDriver;
import dev.tidemark.runner.testing.TestInput;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.Sum;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.joda.time.Instant;
import org.junit.jupiter.api.Test;

class ConsoleTest {
  record Tally(long count) implements Serializable {}

  private static void firstExample(TestDriver driver) {
    TestInput<String> words = driver.input("Words", StringUtf8Coder.of());
    words
        .rows()
        .apply(fixed(10))
        .apply(MapElements.into(TypeDescriptor.of(Tally.class)).via(word -> new Tally(1)))
        .apply("Count", Combine.globally(ConsoleTest::add).withoutDefaults());
    feed(words, 2, "foo@17");
    feed(words, 2, "bar@15");
    feed(words, 21, "baz@36");
  }

  private static Tally add(Iterable<Tally> tallies) {
    return new Tally(
        StreamSupport.stream(tallies.spliterator(), false).mapToLong(Tally::count).sum());
  }

  private static void twoSteps(TestDriver driver) {
    TestInput<String> words = driver.input("Words", StringUtf8Coder.of());
    words
        .rows()
        .apply(fixed(10))
        .apply("First", Count.perElement())
        .apply("Second", Sum.longsPerKey());
    feed(words, 1, IntStream.range(0, 1500).mapToObj(i -> "k" + i + "@1").toArray(String[]::new));
    feed(words, 10);
  }

  private static List<JsonNode> parse(String trace) throws IOException {
    return new ObjectMapper().readerFor(JsonNode.class).<JsonNode>readValues(trace).readAll();
  }

  @Test
  void theBoxIsTheDocumentedOne() throws IOException {
    assertThat(Explained.run(ConsoleTest::firstExample, "--explain=table"))
        .startsWith("Only WRITES TO SINK is output.")
        .containsOnlyOnce("diagnostics")
        .contains(
            """
            +----------------------------------------+
            |       WRITES TO SINK (Batch = 2)       |
            +--------------------------+-------------+
            |          window          |    count    |
            +--------------------------+-------------+
            | {10 seconds, 20 seconds} |      2      |
            +--------------------------+-------------+
            |               EVENT TIME               |
            +----------------------------------------+
            | watermark -> 21 seconds                |
            | numDroppedRows -> 0                    |
            +----------------------------------------+
            |               STATE ROWS               |
            +--------------------------+-------------+
            |           key            |    value    |
            +--------------------------+-------------+
            | {30 seconds, 40 seconds} |     {1}     |
            +--------------------------+-------------+
            """,
            "for watermark 40 seconds, now 21");
  }

  @Test
  void jsonIsOneVersionedLineForEachBatch() throws IOException {
    String trace = Explained.run(ConsoleTest::firstExample, "--explain=json");

    assertThat(parse(trace)).hasSize(3).allMatch(line -> line.get("version").asInt() == 1);
    assertThat(parse(trace).get(0).at("/job/steps").findValuesAsText("name")).contains("Count");
    assertThat(trace.lines().toList().get(2))
        .startsWith(
            """
            {"batch":2,"written":[{"window_start":"1970-01-01T00:00:10Z",\
            "window_end":"1970-01-01T00:00:20Z","count":2}],"operators":[{"name":"Count",""")
        .contains(
            """
            "watermark":"1970-01-01T00:00:21Z","dropped":0,"stateRows":1,"state":[{"key":null,\
            "window_start":"1970-01-01T00:00:30Z","window_end":"1970-01-01T00:00:40Z","value":"{1}",""");
  }

  @Test
  void largeStateIsCutWithItsTotal() throws IOException {
    String text = Explained.run(ConsoleTest::twoSteps, "--explain=table");
    assertThat(text).contains("showing 20 of 1,500 rows", "1,480 more, not listed");
    assertThat(text.lines()).hasSizeLessThan(200);
    assertThat(Explained.run(ConsoleTest::twoSteps, "--explain=table", "--explainRows=3"))
        .contains("showing 3 of 1,500 rows");

    List<JsonNode> trace = parse(Explained.run(ConsoleTest::twoSteps, "--explain=json"));
    assertThat(trace.get(0).at("/operators/0/stateRows").asInt()).isEqualTo(1500);
    assertThat(trace.get(0).at("/operators/0/state")).hasSize(1000);
    assertThat(trace.get(1).get("written")).hasSize(1500);
  }

  @Test
  void aKeyAndAStepNarrowIt() throws IOException {
    assertThat(Explained.run(ConsoleTest::twoSteps, "--explainKey=k1499", "--explainStep=First"))
        .contains("fired    {k1499, {0 seconds, 10 seconds}} = {1}")
        .doesNotContain("Second", "k1,", "showing");
  }

  @Test
  void batchesWithNoNewsAreLeftOut() throws IOException {
    String trace =
        Explained.run(
            driver -> {
              TestInput<String> words = counted(driver, fixed(10));
              feed(words, 1, "a@1");
              driver.advanceProcessingTime(standardSeconds(60));
              IntStream.rangeClosed(1, 10)
                  .forEach(i -> words.advanceWatermarkTo(Instant.ofEpochMilli(1000 + 100 * i)));
            },
            "--explain=json");

    assertThat(parse(trace).stream().map(line -> line.at("/operators/0/watermark").asText()))
        .containsExactly("1970-01-01T00:00:01Z", "1970-01-01T00:00:02Z");
  }

  @Test
  void aPipelineWithoutStateShowsWhatReachesItsLeaf() throws IOException {
    String text =
        Explained.run(
            driver -> {
              TestInput<String> words = driver.input("Words", StringUtf8Coder.of());
              driver.output(
                  words
                      .rows()
                      .apply(
                          MapElements.into(kvs(strings(), TypeDescriptors.integers()))
                              .via(word -> KV.of(word, word.length()))));
              feed(words, 1, "a\n" + (char) 0x1b + "[2J@1");
            },
            "--explain=table");

    assertThat(text).containsPattern("\\| global \\| a\\\\n\\\\u001b\\[2J \\| +6 +\\|");
  }

  @Test
  void aCombinerThatRefusesAPartialResultStillRuns() throws IOException {
    String text =
        Explained.run(
            driver -> {
              TestInput<String> words = driver.input("Words", StringUtf8Coder.of());
              words.rows().apply(fixed(10)).apply(Combine.globally(new Second()).withoutDefaults());
              feed(words, 1, "a@1");
              feed(words, 10, "b@2");
            },
            "--explain=table");

    assertThat(text).contains("{<cannot be shown: java.lang.", "= {b}: on time");
  }

  private static final class Second extends Combine.CombineFn<String, List<String>, String> {
    @Override
    public List<String> createAccumulator() {
      return new ArrayList<>();
    }

    @Override
    public List<String> addInput(List<String> words, String word) {
      words.add(word);
      return words;
    }

    @Override
    public List<String> mergeAccumulators(Iterable<List<String>> parts) {
      List<String> all = new ArrayList<>();
      parts.forEach(all::addAll);
      return all;
    }

    @Override
    public String extractOutput(List<String> words) {
      return words.stream().sorted().toList().get(1);
    }
  }

  @Test
  void aBoundedJobShowsOnlyTheBatchThatWrites() throws IOException {
    String trace =
        Explained.run(
            driver -> {
              driver.pipeline().getOptions().as(TidemarkOptions.class).setAdaptiveBatches(true);
              driver
                  .pipeline()
                  .apply(GenerateSequence.from(0).to(300_000))
                  .apply(Combine.globally(Count.<Long>combineFn()).withoutDefaults());
              driver.finish();
            },
            "--explain=json");

    assertThat(parse(trace))
        .singleElement()
        .satisfies(line -> assertThat(line.at("/written/0/value").asInt()).isEqualTo(300_000));
  }

  @Test
  void badOptionsAreNamed() {
    assertRefused("--explain=xml", "table or json, not 'xml'");
    assertRefused("--explainRows=-1", "0 or more");
    assertRefused("--explainStep=Third", "No step is named 'Third'");
    assertRefused("--dashboardPort=0", "dev.tidemark:tidemark-dashboard");
  }

  private static void assertRefused(String option, String message) {
    assertThatThrownBy(() -> Explained.run(ConsoleTest::twoSteps, option))
        .hasMessageContaining(message);
  }
}
