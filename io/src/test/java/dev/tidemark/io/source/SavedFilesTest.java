package dev.tidemark.io.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tidemark.io.InputException;
import dev.tidemark.io.parse.BadRowException;
import dev.tidemark.io.parse.Column;
import dev.tidemark.io.parse.RowFormat;
import dev.tidemark.io.parse.Schemas;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Files as people save them give the clean file's rows, or a message that names the cause. */
class SavedFilesTest {
  private static final RowFormat FORMAT =
      RowFormat.create()
          .withTime("at")
          .withColumns(
              List.of(
                  new Column("home_town", Column.Need.TEXT),
                  new Column("fare", Column.Need.NUMBER)));
  private static final String CLEAN =
      "at,home_town,fare\n2024-01-31T10:00:00Z,Köln,12.5\n2024-02-01T11:30:00Z,Oslo,\n";
  private static final List<String> ROWS =
      List.of("Köln|12.5|2024-01-31T10:00:00.000Z", "Oslo|null|2024-02-01T11:30:00.000Z");

  @TempDir Path dir;

  static Stream<String> variants() {
    String semicolons = CLEAN.replace(',', ';').replace("12.5", "12,5");
    return Stream.of(
        CLEAN,
        "\uFEFF" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace('\n', '\r'),
        CLEAN.strip(),
        semicolons,
        "sep=;\n" + semicolons,
        CLEAN.replace(',', '\t'),
        CLEAN.replace(',', '|'),
        CLEAN.replace(",", ", "),
        CLEAN.replace("12.5", "\"12,5\""),
        CLEAN.replace("12.5", "1.25E1"),
        CLEAN.replace("\n", ",\n"),
        CLEAN.replace("\n", "\n\n  \n,,\n"),
        CLEAN.replace("ö", "o\u0308"),
        CLEAN.replaceAll("[^,\n]+", "\"$0\""),
        CLEAN.replace("at,home_town,fare", " AT ,Home Town,Fare "),
        "Rides\n\n" + CLEAN,
        "Rides,,\n,,\n" + CLEAN,
        "Exported,2024-03-01\nBy,\"a, b\"\n\n" + CLEAN);
  }

  @ParameterizedTest
  @MethodSource("variants")
  void readsAsTheCleanFile(String text) throws IOException {
    assertThat(rows(text)).isEqualTo(ROWS);
    assertThat(Reading.rows(dir.resolve("in.csv"), RowFormat.create().withColumns(List.of())))
        .hasSize(2);
  }

  @Test
  void aNoBreakSpaceMakesNoKeyOfItsOwn() throws IOException {
    assertThat(rows("at,home_town,fare\n1,New\u00A0York,1\n"))
        .containsExactly("New York|1|1970-01-01T00:00:01.000Z");
  }

  @Test
  void readsGzipAndOtherEncodings() throws IOException {
    Path zipped = dir.resolve("in.CSV.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(zipped))) {
      out.write(CLEAN.getBytes(UTF_8));
    }
    assertThat(Reading.rows(zipped, FORMAT)).isEqualTo(ROWS);
    for (String name : List.of("windows-1252", "UTF-16", "UTF-16LE")) {
      Path file = Files.writeString(dir.resolve("in.csv"), CLEAN, Charset.forName(name));
      assertThat(Reading.rows(file, FORMAT.withEncoding(Charset.forName(name)))).isEqualTo(ROWS);
      assertThatThrownBy(() -> Reading.rowsAndRejects(file, FORMAT))
          .hasMessageContaining("--encoding");
    }
    byte[] whole = Files.readAllBytes(zipped);
    Files.write(zipped, Arrays.copyOf(whole, whole.length - 12));
    assertThatThrownBy(() -> Reading.rows(zipped, FORMAT))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("in.CSV.gz");
  }

  @Test
  void namesThePlaceAndValueOfABadCell() {
    assertThatThrownBy(() -> rows(CLEAN + "\n2024-02-02,\"two\nlines\",1\n2024-02-02,Rome,cheap\n"))
        .isInstanceOf(BadRowException.class)
        .hasMessageContaining("in.csv, line 7, column fare: 'cheap' is not a number");
  }

  @Test
  void keepsBadRowsAndGoesOn() throws IOException {
    Path file =
        Reading.write(
            dir,
            "in.csv",
            CLEAN + ",Rome,1\n5,Rome\n5,Rome,1,2\n5,\"a\"b,1\n1e9,Rome,1\n5,\"Rome,1\n");
    assertThat(Reading.rowsAndRejects(file, FORMAT).subList(2, 8))
        .containsExactly("!4", "!5", "!6", "!7", "Rome|1|2001-09-09T01:46:40.000Z", "!9");
  }

  @Test
  void listsTheColumnsWhenOneIsUnknownOrTwice() {
    assertThatThrownBy(() -> rows("Rides\n" + CLEAN.replace("fare", "price")))
        .hasMessageEndingWith("has no column 'fare'. Its columns are: at, home_town, price");
    RowFormat byValue = RowFormat.create().withSchema(Schemas.parse("Oslo"));
    assertThatThrownBy(() -> Reading.rows(Reading.write(dir, "in.csv", CLEAN), byValue))
        .hasMessageContaining("has no column 'Oslo'");
    assertThatThrownBy(() -> rows("at,home_town,fare,fare\n1,a,2,3\n"))
        .hasMessageContaining("more than one column named 'fare'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "1.234 2,5|1234 2.5",
        "1,234 2.5|1234 2.5",
        "1,234 2,5|1.234 2.5",
        "1.234.567,8 -0,125|1234567.8 -0.125",
        "1,234.5 +7|1234.5 7",
        "123456789012345678901234,5 1e3|123456789012345678901234.5 1000"
      })
  void tellsTheDecimalMarkFromTheColumn(String cells, String values) throws IOException {
    assertThat(numbers(cells, RowFormat.create())).containsExactly(values.split(" ", -1));
  }

  @Test
  void refusesNumbersThatCouldMeanTwoThings() throws IOException {
    for (String cells : List.of("1,234 7", "1.234 7")) {
      assertThatThrownBy(() -> numbers(cells, RowFormat.create()))
          .hasMessageContaining("--decimal-mark");
    }
    assertThat(numbers("1,234 1.234", RowFormat.create().withDecimalMark(',')))
        .containsExactly("1.234", "1234");
    assertThatThrownBy(() -> numbers("1e999999999", RowFormat.create()))
        .hasMessageContaining("limit of 1000 digits");
  }

  @Test
  void refusesAnOverlongRecord() {
    assertThatThrownBy(() -> rows(CLEAN + "5,\"" + "x\n".repeat(3 << 20)))
        .hasMessageContaining("line 4: the record is longer than the limit of 2 MiB");
  }

  @Test
  void readsWithoutAHeaderAndReadsNothingFromAnEmptyFile() throws IOException {
    Path file = Reading.write(dir, "in.csv", "1;a\n2;b\n");
    assertThat(
            Reading.rows(
                file, RowFormat.create().withSchema(Schemas.parse("n:int,s")).withoutHeader()))
        .containsExactly("1|a", "2|b");
    assertThat(rows("")).isEmpty();
    assertThat(rows("at,home_town,fare")).isEmpty();
  }

  @Test
  void listsDirectoriesAndGlobsInNameOrder() throws IOException {
    Path folder = Files.createDirectory(dir.resolve("in [1]"));
    for (String name : List.of("b.csv", "a.csv", "c.txt", ".hidden.csv", "_SUCCESS")) {
      Reading.write(folder, name, "name\n" + name + "\n");
    }
    assertThat(Reading.rows(folder, RowFormat.create())).containsExactly("a.csv", "b.csv", "c.txt");
    assertThat(Reading.rows(folder.resolve("*.csv"), RowFormat.create()))
        .containsExactly("a.csv", "b.csv");
    assertThat(Reading.rows(dir.resolve("*/c.*"), RowFormat.create())).containsExactly("c.txt");
    assertThatThrownBy(() -> Reading.rows(folder.resolve("*.json"), FORMAT))
        .hasMessageStartingWith("no files found");
    assertThatThrownBy(() -> Reading.rows(folder.resolve("d.csv"), FORMAT))
        .hasMessageEndingWith("no such file");
  }

  private List<String> rows(String text) throws IOException {
    return Reading.rows(Reading.write(dir, "in.csv", text), FORMAT);
  }

  private List<String> numbers(String cells, RowFormat format) throws IOException {
    Path file = Reading.write(dir, "in.csv", "n;x\n" + cells.replace(" ", ";a\n") + ";a\n");
    return Reading.rows(file, format.withColumns(List.of(new Column("n", Column.Need.NUMBER))));
  }

  @Test
  void fieldsAreFoundAmongRunsOfDelimitersAndStrayQuotes() throws IOException {
    String empty = ",".repeat(70);
    Path file =
        Reading.write(
            dir, "wide.csv", "a" + empty + "b,c\n5\" #" + empty + "\t\"x,\"\"\" ,-\u0001#\"\n");

    assertThat(Reading.rows(file, RowFormat.create().withSchema(Schemas.parse("a,b,c"))))
        .containsExactly("5\" #|x,\"|-\u0001#\"");
  }
}
