package dev.tidemark.runner.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.Row;
import org.joda.time.Instant;
import org.junit.jupiter.api.Test;

class TextTest {
  private record Fare(long count, BigDecimal sum) {}

  @Test
  void timesOfTheFirstYearAreSeconds() {
    assertThat(Times.text(Instant.ofEpochMilli(0))).isEqualTo("0 seconds");
    assertThat(Times.text(Instant.ofEpochMilli(100_000))).isEqualTo("100 seconds");
    assertThat(Times.text(Instant.ofEpochMilli(9_999))).isEqualTo("9.999 seconds");
    assertThat(Times.text(Instant.parse("1971-01-01T00:00:00Z"))).isEqualTo("1971-01-01T00:00:00Z");
    assertThat(Times.text(Instant.ofEpochMilli(-1000))).isEqualTo("1969-12-31T23:59:59Z");
    assertThat(Times.text(BoundedWindow.TIMESTAMP_MIN_VALUE)).isEqualTo("start of time");
    assertThat(Times.text(BoundedWindow.TIMESTAMP_MAX_VALUE)).isEqualTo("end of time");
  }

  @Test
  void valuesShowTheirContent() {
    Row row = Row.withSchema(Schema.builder().addInt64Field("count").build()).addValue(1L).build();
    assertThat(Values.content(1L)).isEqualTo("{1}");
    assertThat(Values.content(row)).isEqualTo("{1}");
    assertThat(Values.content(new Fare(2, new BigDecimal("1E+2")))).isEqualTo("{2, 100}");
    assertThat(Values.content(List.of(KV.of("a", new int[] {1, 2})))).isEqualTo("[{a, [1, 2]}]");
    assertThat(Values.content(Map.of("seen", new byte[] {10}))).isEqualTo("{seen: 0x0a}");
    assertThat(Values.key(row)).isEqualTo("1");
    assertThat(Values.key(List.of("a", "b"))).isEqualTo("{a, b}");
    assertThat(Values.key(List.of())).isNull();
  }

  @Test
  void endlessAndCircularValuesAreCut() {
    Iterable<Integer> endless = () -> Stream.iterate(0, i -> i + 1).iterator();
    List<Object> circular = new ArrayList<>();
    circular.add(circular);
    assertThat(Values.text(endless)).startsWith("[0, 1, 2").endsWith("...").hasSizeLessThan(1010);
    assertThat(Values.text(circular)).startsWith("[[[").endsWith("...");
    assertThat(JsonCells.of(endless)).hasSize(1001);
    assertThat(JsonCells.write(JsonCells.of(circular))).hasSizeLessThan(1100);
  }

  @Test
  void aValueThatCannotPrintItselfDoesNotFailTheJob() {
    Object broken =
        new Object() {
          @Override
          public String toString() {
            throw new IllegalStateException("no");
          }
        };
    assertThat(Values.text(broken)).contains("cannot be shown", "IllegalStateException");
  }

  @Test
  void controlCharactersAreEscaped() {
    String text = "a\n\t" + (char) 0x1b + "[2J" + (char) 0x9b + (char) 0x202e + "é😀";
    assertThat(Glyphs.escape(text)).isEqualTo("a\\n\\t\\u001b[2J\\u009b\\u202eé😀");
  }

  @Test
  void wideCharactersAlign() {
    Box box = new Box();
    String accented = "e" + (char) 0x301;
    box.table(
        List.of("key", "n"),
        List.of(List.of("東京都", "1"), List.of("👍🏽", "2"), List.of(accented, "3")));
    StringBuilder out = new StringBuilder();
    box.drawOn(out);
    assertThat(
            out.toString().lines().map(line -> line.substring(0, line.indexOf(line.charAt(0), 1))))
        .containsExactly(
            "+--------",
            "|  key   ",
            "+--------",
            "| 東京都 ",
            "|   👍🏽   ",
            "|   " + accented + "    ",
            "+--------");
  }

  @Test
  void longCellsAreCutBetweenCharacters() {
    assertThat(Glyphs.fit("東京都東京都", 8)).isEqualTo("東京...");
    assertThat(Glyphs.fit("12345678", 8)).isEqualTo("12345678");
  }
}
