package dev.tidemark.io.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tidemark.io.parse.BadRow;
import dev.tidemark.io.parse.BadRowException;
import dev.tidemark.io.parse.InputFormat;
import dev.tidemark.io.parse.MessageParser;
import dev.tidemark.io.parse.RowFormat;
import dev.tidemark.io.parse.Schemas;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.beam.sdk.values.Row;
import org.joda.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonTest {
  private static final RowFormat FORMAT =
      RowFormat.create().withSchema(Schemas.parse("id:long,user.name,cost:decimal"));
  private static final String FIRST =
      "{\"id\":1,\"skip\":[{\"id\":NaN}],\"user\":{\"name\":\"Zoë \\\"}\"},\"cost\":0.10}";
  private static final String SECOND = "{\"Cost\":null,\"user.name\":7,\"id\":\"2\"}";

  @TempDir Path dir;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a.jsonl|1~2~",
        "a.ndjson|\uFEFF1^~~2",
        "a.json|1~2",
        "a.json|[1,2]",
        "a.json|~[~ 1,~ 2~]~",
        "a.jsonl|[1,2]",
        "a.json|1 2"
      })
  void readsLinesAndArraysAlike(String name, String layout) throws IOException {
    String text =
        layout
            .chars()
            .mapToObj(
                c ->
                    switch (c) {
                      case '1' -> FIRST;
                      case '2' -> SECOND;
                      case '~' -> "\n";
                      case '^' -> "\r";
                      default -> Character.toString(c);
                    })
            .collect(Collectors.joining());
    assertThat(Reading.rows(Reading.write(dir, name, text), FORMAT))
        .containsExactly("1|Zoë \"}|0.10", "2|7|null");
  }

  @Test
  void aBadLineSpoilsOnlyItself() throws IOException {
    String deep = "{\"a\":" + "[".repeat(500) + "]".repeat(500) + "}";
    String huge = "{\"a\":\"" + "x".repeat(5 << 20) + "\"}";
    Path file =
        Reading.write(
            dir,
            "a.jsonl",
            String.join("\n", FIRST, "{\"id\":", "7", "{\"id\":1.5}", deep, huge, "{} {}", SECOND));
    List<Object> records =
        Reading.records(Reading.complete(Reading.source(file, FORMAT), BadRows.KEEP));
    assertThat(Reading.shown(records))
        .containsExactly("1|Zoë \"}|0.10", "!2", "!3", "!4", "!5", "!6", "!7", "2|7|null");
    assertThat(((BadRow) records.get(4)).reason()).contains("limit of 100 levels");
    assertThat(((BadRow) records.get(5)).reason()).contains("limit of 2 MiB");
  }

  @Test
  void anArrayThatIsCutShortIsNotTakenForWhole() throws IOException {
    Path file = Reading.write(dir, "a.json", "[\n" + FIRST + ",\n" + SECOND + ",\n");
    assertThatThrownBy(() -> Reading.rows(file, FORMAT))
        .hasMessageContaining("line 4: the input ends before its array is closed");
  }

  @Test
  void aFieldMayFirstAppearLateButMustAppear() throws IOException {
    String early = "{\"id\":1,\"user\":{\"name\":\"a\"}}\n".repeat(2000);
    assertThat(Reading.rows(Reading.write(dir, "a.jsonl", early + FIRST), FORMAT)).hasSize(2001);
    assertThatThrownBy(() -> Reading.rows(Reading.write(dir, "a.jsonl", early), FORMAT))
        .hasMessageEndingWith("has no column 'cost'. Its columns are: id, user.name");
  }

  @Test
  void anExactNameBeatsAnotherLetterCase() throws IOException {
    Path file = Reading.write(dir, "a.jsonl", "{\"t\":1,\"T\":2}\n{\"T\":2}\n");
    assertThat(Reading.rows(file, RowFormat.create().withSchema(Schemas.parse("t"))))
        .containsExactly("1", "null");
  }

  @Test
  void parsesSingleMessages() {
    MessageParser json = FORMAT.withTime("at").newParser();
    Row row = json.parse("{\"id\":3,\n\"at\":17}".getBytes(UTF_8), "topic t", 4);
    assertThat(json.timeOf(row)).isEqualTo(Instant.ofEpochMilli(17_000));
    assertThatThrownBy(() -> json.parse("{\"id\":3}".getBytes(UTF_8), "topic t", 5))
        .isInstanceOf(BadRowException.class)
        .hasMessageContaining("has no column 'at'. Its columns are: id");

    MessageParser csv = FORMAT.withFormat(InputFormat.CSV).newParser();
    assertThat(Reading.shown(csv.parse("1,\"a\nb\",2.5\n".getBytes(UTF_8), "t", 0)))
        .isEqualTo("1|a\nb|2.5");
    assertThatThrownBy(() -> csv.parse("1,a,2\n2,b,3".getBytes(UTF_8), "t", 1))
        .hasMessageContaining("more than one row");
  }

  @Test
  void membersMayChangeTheirOrderAndSpelling() throws IOException {
    Path file =
        Reading.write(
            dir,
            "a.jsonl",
            """
            {"id":1,"cost":2,"user":{"name":"a"}}
            {"cost":3,"user":{"age":9,"name":"b"},"id":4}
            {"costs":5,"id":6,"user":{}}
            {"\\ud800":0,"\\u0069d" : 7,"cos":8}
            {"\\ud800":0,"id":9,}
            {}
            """);

    assertThat(Reading.rowsAndRejects(file, FORMAT))
        .containsExactly("1|a|2", "4|b|3", "6|null|null", "7|null|null", "!5", "null|null|null");
  }
}
