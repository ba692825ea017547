package dev.tidemark.runner.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.joda.time.Duration.standardSeconds;
import static org.joda.time.Instant.ofEpochSecond;

import dev.tidemark.runner.TidemarkOptions;
import dev.tidemark.runner.testing.TestDriver;
import dev.tidemark.runner.testing.TestInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.TimestampedValue;

/** Runs a script on the test driver, and returns what the console printed. */
final class Explained {
  private Explained() {}

  static String run(Consumer<TestDriver> script, String... arguments) throws IOException {
    Path file = Files.createTempFile("explain", ".txt");
    try {
      TidemarkOptions options =
          PipelineOptionsFactory.fromArgs(arguments).as(TidemarkOptions.class);
      options.setExplainFile(file.toString());
      options.setJobName("test");
      try (TestDriver driver = TestDriver.create(options)) {
        script.accept(driver);
      }
      return Files.readString(file);
    } finally {
      Files.delete(file);
    }
  }

  /** Compares with a file of the sources, which {@code -Dgolden.update} writes anew. */
  static void assertGolden(String name, String actual) throws IOException {
    Path file = Path.of("src/test/resources/console", name);
    if (Boolean.getBoolean("golden.update")) {
      Files.writeString(file, actual);
    }
    assertThat(actual).isEqualTo(Files.readString(file));
  }

  static <T> Window<T> fixed(int seconds) {
    return Window.into(FixedWindows.of(standardSeconds(seconds)));
  }

  /** An input whose words are counted by a step named Count. */
  static TestInput<String> counted(TestDriver driver, Window<String> window) {
    TestInput<String> words = driver.input("Words", StringUtf8Coder.of());
    words.rows().apply(window).apply("Count", Count.perElement());
    return words;
  }

  /** One batch of rows written as {@code word@seconds}, and the watermark after it. */
  static void feed(TestInput<String> input, int watermark, String... rows) {
    List<TimestampedValue<String>> batch =
        Arrays.stream(rows)
            .map(row -> row.split("@", -1))
            .map(row -> TimestampedValue.of(row[0], ofEpochSecond(Integer.parseInt(row[1]))))
            .toList();
    input.addBatch(batch, ofEpochSecond(watermark));
  }
}
