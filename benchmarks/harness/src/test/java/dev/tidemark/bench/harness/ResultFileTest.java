package dev.tidemark.bench.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultFileTest {
  private static final String ROWS = "2019-03-01T01:00:00Z,Bronx,0.3\n2019-03-01T02:00:00Z,,7\n";

  @TempDir Path directory;

  @Test
  void ignoresSpellingAndOrder() throws IOException {
    assertThat(
            digest(
                "2019-03-01 02:00:00,\"\",7.0\n2019-03-01T01:00:00.000Z,Bronx,0.30000000000000004\n"))
        .isEqualTo(digest(ROWS));
  }

  @Test
  void noticesACentAnHourAKeyAndARow() throws IOException {
    assertThat(digest(ROWS))
        .isNotIn(
            digest(ROWS.replace("0.3", "0.31")),
            digest(ROWS.replace("T02", "T03")),
            digest(ROWS.replace("Bronx", "Queens")),
            digest(ROWS + ROWS));
  }

  private String digest(String rows) throws IOException {
    return ResultFile.digest(Files.writeString(directory.resolve("result.csv"), "header\n" + rows));
  }
}
