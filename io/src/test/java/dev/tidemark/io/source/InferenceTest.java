package dev.tidemark.io.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tidemark.io.parse.Column;
import dev.tidemark.io.parse.RowFormat;
import dev.tidemark.io.parse.Schemas;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.beam.sdk.schemas.Schema.TypeName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InferenceTest {
  @TempDir Path dir;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1~-2~~9223372036854775807|INT64
          1~007|STRING
          1~12345678901234567890|STRING
          1~+4930123|STRING
          1~12e45|STRING
          1~0.1~1e-05|DECIMAL
          1~1.2.3|STRING
          true~FALSE|BOOLEAN
          true~1|STRING
          2024-01-31 10:00:00~2024-01-31T10:00:00.120000Z|DATETIME
          2024-01-31T10:00:00.123456Z|STRING
          2024-01-31|STRING
          """)
  void picksATypeThatDamagesNoValue(String cells, TypeName type) throws IOException {
    Path file = Reading.write(dir, "in.csv", "n,v\n0," + cells.replace("~", "\n0,"));
    assertThat(
            Reading.source(file, RowFormat.create()).schema().getField("v").getType().getTypeName())
        .isEqualTo(type);
  }

  @Test
  void seesAColumnTurnDecimalOnLine100000() throws IOException {
    Path file = Reading.write(dir, "in.csv", "n\n" + "1\n".repeat(99_998) + "2.50\n");
    assertThat(Reading.rows(file, RowFormat.create()))
        .hasSize(99_999)
        .startsWith("1")
        .endsWith("2.50");
  }

  @Test
  void flattensJsonAndTypesItsArrays() throws IOException {
    Path file =
        Reading.write(
            dir,
            "in.jsonl",
            "{\"a\":{\"b\":\"007\"},\"c\":[1,null]}\n{\"c\":[2.5],\"d\":12345678901234567890}");
    assertThat(Reading.source(file, RowFormat.create()).schema())
        .isEqualTo(Schemas.parse("a.b,c:decimal[],d:decimal"));
    assertThat(Reading.rows(file, RowFormat.create()))
        .containsExactly("007|[1, null]|null", "null|[2.5]|12345678901234567890");
  }

  @Test
  void aSortedColumnIsWhatMostOfItsValuesAre() throws IOException {
    Path file =
        Reading.write(
            dir, "in.csv", "n,t,s\n9,2024-01-31,a\n10,14 May 2001,1\noops,2024-01-31,b\n");
    RowFormat format =
        RowFormat.create()
            .withColumns(
                Stream.of("n", "t", "s")
                    .map(name -> new Column(name, Column.Need.ORDERED))
                    .toList());
    assertThat(Reading.source(file, format).schema())
        .isEqualTo(Schemas.parse("n:decimal,t:timestamp,s"));
  }

  @Test
  void allPiecesOfALargeFileCount() throws IOException {
    String filler = ("{\"pad\":\"" + "x".repeat(1000) + "\"}\n").repeat(9000);
    Path file =
        Reading.write(
            dir,
            "large.jsonl",
            "{\"n\":1,\"code\":2,\"list\":[1]}\n"
                + filler
                + "{\"late\":true,\"n\":1.5,\"code\":\"b\",\"list\":[0.5]}\n");

    assertThat(Reading.source(file, RowFormat.create()).schema())
        .isEqualTo(Schemas.parse("n:decimal,code:string,list:decimal[],pad:string,late:boolean"));
  }

  @Test
  void aFaultLateInALargeFileHasItsTrueLine() throws IOException {
    String rows = ("1," + "x".repeat(1000) + "\n").repeat(9000);
    Path file = Reading.write(dir, "large.csv", "a,b\n" + rows + "2,\"" + "y".repeat(3 << 20));

    assertThatThrownBy(() -> Reading.source(file, RowFormat.create()).schema())
        .hasMessageContaining("line 9002")
        .hasMessageContaining("2 MiB");
  }
}
