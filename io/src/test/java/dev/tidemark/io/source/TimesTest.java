package dev.tidemark.io.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tidemark.io.parse.RowFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import org.joda.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimesTest {
  private static final RowFormat FORMAT = RowFormat.create().withTime("at").withColumns(List.of());

  @TempDir Path dir;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2001-01-14T21:55:03Z|2001-01-14T21:55:03Z
          2001-01-14 21:55:03|2001-01-14T21:55:03Z
          2001-01-14t21:55:03z|2001-01-14T21:55:03Z
          2001-01-14T21:55:03.123456789+01:00|2001-01-14T20:55:03.123Z
          2001-01-14 21:55:03,5-0530|2001-01-15T03:25:03.500Z
          2001-01-14 21:55:03+02|2001-01-14T19:55:03Z
          2001-01-14 21:55:03.25 +0100|2001-01-14T20:55:03.250Z
          2001-01-14 21:55:03 UTC|2001-01-14T21:55:03Z
          2001-01-14T21:55:03+01:00[Europe/Paris]|2001-01-14T20:55:03Z
          2001-01-14|2001-01-14T00:00:00Z
          2001/01/14 21:55|2001-01-14T21:55:00Z
          2001/1/4 9:05|2001-01-04T09:05:00Z
          20010114T215503Z|2001-01-14T21:55:03Z
          Sun, 14 Jan 2001 21:55:03 GMT|2001-01-14T21:55:03Z
          Sun, 14 Jan 2001 21:55:03 -0500|2001-01-15T02:55:03Z
          Sun, 14 Jan 2001 21:55:03 EST|2001-01-15T02:55:03Z
          14/Jan/2001:21:55:03 -0700|2001-01-15T04:55:03Z
          [14/Jan/2001:21:55:03 +0000]|2001-01-14T21:55:03Z
          Sun Jan 14 21:55:03.500 2001|2001-01-14T21:55:03.500Z
          Sun Jan 14 21:55:03 +0000 2001|2001-01-14T21:55:03Z
          14 May 2001|2001-05-14T00:00:00Z
          14-Jan-2001 21:55|2001-01-14T21:55:00Z
          January 14, 2001 9:55 PM|2001-01-14T21:55:00Z
          14.01.2001 21:55|2001-01-14T21:55:00Z
          1/14/2001 9:55:03 PM|2001-01-14T21:55:03Z
          17|1970-01-01T00:00:17Z
          979509303|2001-01-14T21:55:03Z
          979509303.25|2001-01-14T21:55:03.250Z
          9.79509303E8|2001-01-14T21:55:03Z
          979509303123|2001-01-14T21:55:03.123Z
          979509303123456|2001-01-14T21:55:03.123Z
          979509303123456789|2001-01-14T21:55:03.123Z
          -14182940|1969-07-20T20:17:40Z
          -14182940000001|1969-07-20T20:17:39.999Z
          1969-12-31T23:59:59.9999|1969-12-31T23:59:59.999Z
          1600-02-29|1600-02-29T00:00:00Z
          """)
  void readsTheCommonForms(String text, String instant) throws IOException {
    assertThat(read(FORMAT, text)).containsExactly(Instant.parse(instant).toString());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          03/04/2024|--time-format 'd/M/yyyy' or 'M/d/yyyy'
          03.04.24 10:30|--time-format 'd.M.yy H:mm' or 'M.d.yy H:mm'
          20240403|--time-format yyyyMMdd or epoch-s
          45385.5|--time-format spreadsheet or epoch-s
          2023-02-29|is not a time in a known form
          2024-01-01T24:30|is not a time in a known form
          2024-01-1x|is not a time in a known form
          1e30|years 0 to 9999
          """)
  void namesTheFlagThatSettlesADoubt(String text, String message) {
    assertThatThrownBy(() -> read(FORMAT, text))
        .hasMessageContaining("line 2, column at: '" + text + "'")
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource({
    "d/M/yyyy,03/04/2024,2024-04-03T00:00:00Z",
    "M.d.yy H:mm,03.04.24 10:30,2024-03-04T10:30:00Z",
    "yyyyMMdd,20240403,2024-04-03T00:00:00Z",
    "spreadsheet,45385.5,2024-04-03T12:00:00Z",
    "epoch-ms,1500,1970-01-01T00:00:01.500Z"
  })
  void obeysAGivenFormat(String pattern, String text, String instant) throws IOException {
    assertThat(read(FORMAT.withTimeFormat(pattern), text))
        .containsExactly(Instant.parse(instant).toString());
  }

  @Test
  void refusesAPatternThatWouldLoseTheHour() {
    assertThatThrownBy(() -> read(FORMAT.withTimeFormat("yyyy-MM-dd hh:mm"), "2024-01-01 03:00"))
        .hasMessageContaining("HH counts 24 hours");
  }

  @Test
  void otherRowsSettleTheOrderAndTheUnit() throws IOException {
    assertThat(read(FORMAT, "03/04/2024", "13/04/2024")).startsWith("2024-04-03T00:00:00.000Z");
    assertThat(read(FORMAT, "-86400000", "979509303123", "979509303124"))
        .startsWith("1969-12-31T00:00:00.000Z");
  }

  @Test
  void theZonePlacesOnlyLocalTimes() throws IOException {
    assertThat(
            read(
                FORMAT.withZone(ZoneId.of("America/New_York")),
                "2026-03-08 01:30",
                "2026-03-08 03:30",
                "8 Mar 2026",
                "2026-03-08T03:30Z"))
        .containsExactly(
            "2026-03-08T06:30:00.000Z",
            "2026-03-08T07:30:00.000Z",
            "2026-03-08T05:00:00.000Z",
            "2026-03-08T03:30:00.000Z");
  }

  private List<String> read(RowFormat format, String... cells) throws IOException {
    return Reading.rows(Reading.write(dir, "in.tsv", "at\n" + String.join("\n", cells)), format);
  }
}
