package dev.tidemark.cli.steps;

import dev.tidemark.cli.job.Setting;
import dev.tidemark.connectors.log.Log;
import dev.tidemark.connectors.log.LogSource;
import dev.tidemark.io.parse.BadRow;
import dev.tidemark.io.parse.RowFormat;
import dev.tidemark.io.sink.ResultSink;
import dev.tidemark.io.source.Rejects;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.beam.sdk.coders.RowCoder;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TupleTag;
import org.apache.beam.sdk.values.TupleTagList;
import org.apache.beam.sdk.values.TypeDescriptors;

/** Reads the messages of Kafka or Kinesis as rows. */
final class LogSources {
  private static final List<String> PARSING_KEYS =
      List.of(
          "schema",
          "encoding",
          "delimiter",
          "decimal_mark",
          "no_header",
          "time",
          "time_format",
          "rejects",
          "error_handling");

  private LogSources() {}

  static Outputs read(Step step, Log log) {
    Setting config = step.config();
    step.plan().addSource(-1, true, false);
    String format =
        config.find("format").map(name -> name.text().toLowerCase(Locale.ROOT)).orElse("json");
    if (format.equals("raw") || format.equals("string")) {
      for (String key : PARSING_KEYS) {
        if (config.find(key).isPresent()) {
          throw config
              .get(key)
              .mistake("a " + format + " message is not parsed, so it takes no '" + key + "'");
        }
      }
      return Outputs.of(
          format.equals("raw")
              ? payloads(step, LogSource.bytes(log), FieldType.BYTES)
              : payloads(step, LogSource.strings(log), FieldType.STRING));
    }
    RowFormat rows = Formats.of(step, null);
    Optional<Setting> errors = RouteFn.errorOutput(config);
    Optional<Setting> rejects = config.find("rejects");
    if (errors.isEmpty() && rejects.isEmpty()) {
      return Outputs.of(step.begin().apply("Rows", timed(config, LogSource.rows(log, rows))));
    }
    PCollection<Object> records =
        step.begin().apply("Messages", timed(config, LogSource.rowsAndRejects(log, rows)));
    if (errors.isEmpty()) {
      ResultSink sink = TextSinks.rejects(rejects.orElseThrow(), true, step.plan());
      return Outputs.of(Rejects.divert(records, RowCoder.of(rows.schema()), sink));
    }
    if (rejects.isPresent()) {
      throw rejects.get().mistake("give either 'rejects' or 'error_handling'");
    }
    if (errors.get().text().equals(Outputs.MAIN)) {
      throw errors.get().mistake("the error output needs a name of its own");
    }
    PCollectionTuple sorted =
        records.apply(
            "Rows", ParDo.of(new Sort()).withOutputTags(Sort.ROWS, TupleTagList.of(Sort.ERRORS)));
    return new Outputs(
        Map.of(
            Outputs.MAIN,
            sorted.get(Sort.ROWS).setRowSchema(rows.schema()),
            errors.get().text(),
            sorted.get(Sort.ERRORS).setRowSchema(Sort.ERROR_SCHEMA)));
  }

  static List<String> keysWith(String... own) {
    return Stream.concat(
            Formats.keysWith(own).stream(), Stream.of("idle_timeout", "rejects", "error_handling"))
        .toList();
  }

  private static <T> PCollection<Row> payloads(
      Step step, LogSource<KV<T, T>> source, FieldType type) {
    Schema schema = Schema.builder().addNullableField("payload", type).build();
    return step.begin()
        .apply("Messages", timed(step.config(), source))
        .apply(
            "Rows",
            MapElements.into(TypeDescriptors.rows())
                .via(
                    (KV<T, T> message) ->
                        Row.withSchema(schema).addValue(message.getValue()).build()))
        .setRowSchema(schema);
  }

  private static <T> Read.Unbounded<T> timed(Setting config, LogSource<T> source) {
    LogSource<T> delayed =
        config
            .find("watermark_delay")
            .map(Windowing::duration)
            .map(source::withWatermarkDelay)
            .orElse(source);
    return Read.from(
        config
            .find("idle_timeout")
            .map(Windowing::duration)
            .map(delayed::withIdleTimeout)
            .orElse(delayed));
  }

  /** Sends the messages that could not be read to an output of their own. */
  private static final class Sort extends DoFn<Object, Row> {
    static final TupleTag<Row> ROWS = new TupleTag<>(Outputs.MAIN);
    static final TupleTag<Row> ERRORS = new TupleTag<>("errors");
    static final Schema ERROR_SCHEMA =
        Schema.builder().addStringField("failed_row").addStringField("error_message").build();

    @ProcessElement
    public void process(ProcessContext context) {
      if (context.element() instanceof BadRow bad) {
        context.output(
            ERRORS, Row.withSchema(ERROR_SCHEMA).addValues(bad.record(), bad.message()).build());
      } else {
        context.output((Row) context.element());
      }
    }
  }
}
