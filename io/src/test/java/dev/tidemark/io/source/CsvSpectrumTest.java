package dev.tidemark.io.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tidemark.io.parse.RowFormat;
import dev.tidemark.io.parse.Schemas;
import dev.tidemark.io.sink.RowText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.beam.sdk.values.Row;
import org.junit.jupiter.api.Test;

/** The csv-spectrum suite by Max Ogden and others, where a copy is at hand. */
class CsvSpectrumTest {
  private static final Path SUITE =
      Path.of(System.getProperty("csvSpectrum", "../../shared/data/csv-spectrum"));

  @Test
  void everyFileParsesToItsJsonTwin() throws IOException {
    assumeTrue(Files.isDirectory(SUITE));
    List<InputFile> files = FileListing.require(List.of(SUITE.resolve("csvs").toString()));
    for (InputFile file : files) {
      Path csv = Path.of(file.name());
      Path twin =
          SUITE.resolve("json").resolve(csv.getFileName().toString().replace(".csv", ".json"));
      List<String> names = Reading.source(csv, RowFormat.create()).schema().getFieldNames();
      RowSource asText =
          Reading.source(
              csv, RowFormat.create().withSchema(Schemas.parse(String.join(",", names))));
      String rows =
          Reading.records(Reading.complete(asText, BadRows.STOP)).stream()
              .map(row -> RowText.json((Row) row, ZoneOffset.UTC))
              .collect(Collectors.joining(",", "[", "]"));
      assertThat(new ObjectMapper().readTree(rows))
          .as(file.name())
          .isEqualTo(new ObjectMapper().readTree(twin.toFile()));
    }
  }
}
