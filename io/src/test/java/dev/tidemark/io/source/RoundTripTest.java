package dev.tidemark.io.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.io.parse.RowFormat;
import dev.tidemark.io.parse.Schemas;
import dev.tidemark.io.sink.RowText;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.TypeName;
import org.apache.beam.sdk.values.Row;
import org.joda.time.Instant;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random tables, written as the sinks write them, read back unchanged. */
class RoundTripTest {
  private static final List<String> TYPES =
      List.of("string", "string", "long", "int", "double", "decimal", "boolean", "timestamp");
  private static final List<String> PIECES =
      List.of(
          "a", "007", " ", ",", ";", "\t", "|", "\"", "\n", "\r\n", "\\", "é", "語", "😀", "{", "]",
          "#", "\u0001");

  @TempDir Path dir;

  @ParameterizedTest
  @ValueSource(strings = {"csv", "tsv", "jsonl", "json", "csv.gz", "json.gz"})
  void survivesTheFormat(String extension) throws IOException {
    for (int seed = 0; seed < 40; seed++) {
      Random random = new Random(seed);
      Schema schema =
          Schemas.parse(
              IntStream.range(0, 1 + random.nextInt(6))
                  .mapToObj(i -> "c" + i + ":" + TYPES.get(random.nextInt(TYPES.size())))
                  .collect(Collectors.joining(",", "id:long,", "")));
      List<Row> table =
          IntStream.range(0, random.nextInt(30)).mapToObj(id -> row(schema, id, random)).toList();
      Path file = dir.resolve(seed + "." + extension);
      try (OutputStream raw = Files.newOutputStream(file);
          OutputStream out = extension.endsWith(".gz") ? new GZIPOutputStream(raw) : raw) {
        out.write(text(schema, table, extension.replace(".gz", "")).getBytes(UTF_8));
      }
      List<Object> read = new ArrayList<>();
      RowSource source = Reading.source(file, RowFormat.create().withSchema(schema));
      for (CompleteSource<Object> part :
          Reading.complete(source, BadRows.STOP)
              .split(100 + random.nextInt(500), Reading.OPTIONS)) {
        read.addAll(Reading.records(part));
      }
      assertThat(read).as("seed %d", seed).isEqualTo(table);
    }
  }

  private static String text(Schema schema, List<Row> table, String format) {
    Stream<String> objects =
        table.stream().map(row -> RowText.json(row, ZoneId.of("Asia/Kolkata")));
    String csv =
        Stream.concat(
                Stream.of(String.join(",", schema.getFieldNames())),
                table.stream().map(row -> RowText.csv(row, ZoneOffset.UTC)))
            .collect(Collectors.joining("\n"));
    return switch (format) {
      case "csv" -> csv;
      case "tsv" ->
          Pattern.compile("\"[^\"]*\"|,")
              .matcher(csv)
              .replaceAll(found -> found.group().equals(",") ? "\t" : "$0");
      case "jsonl" -> objects.collect(Collectors.joining("\n"));
      default -> objects.collect(Collectors.joining(",\n", "[", "]"));
    };
  }

  private static Row row(Schema schema, long id, Random random) {
    Row.Builder row = Row.withSchema(schema).addValue(id);
    for (Schema.Field field : schema.getFields().subList(1, schema.getFieldCount())) {
      row.addValue(random.nextInt(6) == 0 ? null : value(field.getType().getTypeName(), random));
    }
    return row.build();
  }

  private static Object value(TypeName type, Random random) {
    return switch (type) {
      case INT64 -> random.nextLong();
      case INT32 -> random.nextInt();
      case DOUBLE -> random.nextGaussian() * Math.pow(10, random.nextInt(40) - 20);
      case DECIMAL ->
          new BigDecimal(new BigInteger(random.nextInt(100), random), random.nextInt(8)).negate();
      case BOOLEAN -> random.nextBoolean();
      case DATETIME ->
          Instant.ofEpochMilli(random.nextLong(-4_000_000_000_000L, 4_000_000_000_000L));
      // CSV output marks text that starts with a tab or a carriage return as no formula.
      default ->
          random
              .ints(1 + random.nextInt(6), 0, PIECES.size())
              .mapToObj(PIECES::get)
              .collect(Collectors.joining())
              .replaceFirst("^[\t\r]", " ");
    };
  }
}
