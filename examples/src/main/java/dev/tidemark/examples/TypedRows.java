package dev.tidemark.examples;

import java.math.BigDecimal;
import java.util.stream.Collectors;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.Row;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A DoFn with a constructor parameter: {@link CsvToRow} casts each field of a line to the type that
 * its schema gives. For real files, with quotes and headers, use {@code RowSource} of tidemark-io.
 */
public final class TypedRows {
  public static void main(String[] args) {
    Schema schema =
        Schema.builder()
            .addInt32Field("id")
            .addStringField("name")
            .addNullableDoubleField("score")
            .addBooleanField("member")
            .addDateTimeField("joined")
            .build();

    Pipeline pipeline = Pipeline.create(PipelineOptionsFactory.fromArgs(args).create());
    pipeline
        .apply(
            "Lines",
            Create.of("1,Ada,9.50,true,2024-03-01T09:00:00Z", "02,Bo,,false,2024-03-02T10:30:00Z"))
        .apply("CsvToRow", ParDo.of(new CsvToRow(schema)))
        .setRowSchema(schema)
        .apply("Print", ParDo.of(new Print()));
    pipeline.run().waitUntilFinish();
  }

  /** Splits a line at its commas, and casts the fields. An empty one is null where that may be. */
  public static final class CsvToRow extends DoFn<String, Row> {
    private final Schema schema;

    public CsvToRow(Schema schema) {
      this.schema = schema;
    }

    @ProcessElement
    public void process(@Element String line, OutputReceiver<Row> out) {
      String[] fields = line.split(",", -1);
      if (fields.length != schema.getFieldCount()) {
        throw new IllegalArgumentException(
            "\"%s\" does not have the fields %s".formatted(line, schema.getFieldNames()));
      }
      Row.Builder row = Row.withSchema(schema);
      for (int i = 0; i < fields.length; i++) {
        Schema.Field field = schema.getField(i);
        try {
          row.addValue(cast(fields[i], field.getType()));
        } catch (IllegalArgumentException e) {
          throw new IllegalArgumentException(
              "cannot read %s from \"%s\" in \"%s\"".formatted(field.getName(), fields[i], line),
              e);
        }
      }
      out.output(row.build());
    }

    private static @Nullable Object cast(String text, Schema.FieldType type) {
      if (text.isEmpty() && type.getNullable()) {
        return null;
      }
      return switch (type.getTypeName()) {
        case STRING -> text;
        case INT32 -> Integer.valueOf(text);
        case INT64 -> Long.valueOf(text);
        case DOUBLE -> Double.valueOf(text);
        case DECIMAL -> new BigDecimal(text);
        case DATETIME -> Instant.parse(text);
        case BOOLEAN -> {
          if (!text.matches("(?i)true|false")) {
            throw new IllegalArgumentException("neither true nor false");
          }
          yield Boolean.valueOf(text);
        }
        default -> throw new IllegalArgumentException("no cast to " + type);
      };
    }
  }

  private static final class Print extends DoFn<Row, Void> {
    @ProcessElement
    public void process(@Element Row row) {
      System.out.println(
          row.getSchema().getFieldNames().stream()
              .map(name -> name + "=" + row.getValue(name))
              .collect(Collectors.joining(" ")));
    }
  }
}
