package dev.tidemark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each job's .jsonl holds the rows that Beam's Python implementation, 2.60.0, logged for it. */
class BeamYamlTest {
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

  static List<Path> jobs() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("src/test/resources/beam-yaml"))) {
      return files.filter(file -> file.toString().endsWith(".yaml")).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("jobs")
  void givesTheRowsOfBeamsPythonImplementation(Path job) throws IOException {
    List<String> expected = Files.readAllLines(Path.of(job.toString().replace(".yaml", ".jsonl")));

    Cli result = Cli.run("run", job);

    assertThat(result.status()).as(result.err()).isZero();
    assertThat(result.err().lines().filter(line -> line.startsWith("{")).map(BeamYamlTest::normal))
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(expected.stream().map(BeamYamlTest::normal).toList());
  }

  /** The row without spaces, and with 2.0 as 2. */
  private static String normal(String row) {
    try {
      return JSON.readTree(row).toString();
    } catch (JsonProcessingException e) {
      throw new AssertionError(row, e);
    }
  }
}
