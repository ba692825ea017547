package dev.tidemark.io.sink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.io.parse.Schemas;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.values.Row;
import org.joda.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowTextTest {
  private static final Schema ONE = Schemas.parse("v");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          =1+1|'=1+1
          @SUM(A1)|'@SUM(A1)
          -2+3|'-2+3
          +A1|'+A1
          ` =1`|' =1
          a;=1|"a;=1"
          -2.5|-2.5
          +1e3|+1e3
          -|-
          say "hi"|"say ""hi""\"
          ``|""
          """)
  void textStaysTextInASpreadsheet(String value, String csv) {
    assertThat(RowText.csv(Row.withSchema(ONE).addValue(value).build(), ZoneOffset.UTC))
        .isEqualTo(csv);
  }

  @Test
  void writesNestedValuesAndZonedTimes() {
    Schema schema =
        Schema.builder()
            .addRowField("r", ONE)
            .addArrayField("a", FieldType.DOUBLE)
            .addDateTimeField("t")
            .addDecimalField("d")
            .build();
    Row row =
        Row.withSchema(schema)
            .addValues(
                Row.withSchema(ONE).addValue("\"\n").build(),
                List.of(1.5, Double.NaN),
                Instant.ofEpochMilli(0),
                new BigDecimal("1E-7"))
            .build();
    assertThat(RowText.json(row, ZoneId.of("Asia/Tokyo")))
        .isEqualTo(
            "{\"r\":{\"v\":\"\\\"\\n\"},\"a\":[1.5,\"NaN\"],\"t\":\"1970-01-01T09:00:00+09:00\",\"d\":0.0000001}");
  }
}
