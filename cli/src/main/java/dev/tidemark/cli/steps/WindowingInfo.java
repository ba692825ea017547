package dev.tidemark.cli.steps;

import dev.tidemark.cli.job.Setting;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.IntervalWindow;
import org.apache.beam.sdk.transforms.windowing.PaneInfo;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/** Appends a row's time, window and pane to it as columns. */
final class WindowingInfo extends DoFn<Row, Row> {
  private static final Schema PANE =
      Schema.builder()
          .addBooleanField("is_first")
          .addBooleanField("is_last")
          .addStringField("timing")
          .addInt64Field("index")
          .addInt64Field("nonspeculative_index")
          .build();
  private static final Map<String, FieldType> TYPES =
      Map.of(
          "timestamp", FieldType.DATETIME,
          "window_start", FieldType.DATETIME.withNullable(true),
          "window_end", FieldType.DATETIME.withNullable(true),
          "window_string", FieldType.STRING,
          "window_type", FieldType.STRING,
          "pane_timing", FieldType.STRING,
          "pane_info", FieldType.row(PANE));

  private final Schema schema;
  private final List<String> facts;

  private WindowingInfo(Schema schema, List<String> facts) {
    this.schema = schema;
    this.facts = facts;
  }

  static PCollection<Row> extract(Step step) {
    Setting config = step.config().allow("fields");
    Setting fields =
        config
            .find("fields")
            .orElseGet(
                () ->
                    Setting.list(
                        config.place(),
                        Stream.of("timestamp", "window_start", "window_end")
                            .map(fact -> Setting.scalar(config.place(), fact))
                            .toList()));
    Map<String, Setting> columns = new LinkedHashMap<>();
    if (fields.isMapping()) {
      columns.putAll(fields.entries());
    } else {
      fields.items().forEach(fact -> columns.put(fact.text(), fact));
    }
    Schema.Builder builder = Schema.builder().addFields(step.schema().getFields());
    columns.forEach((name, fact) -> builder.addField(name, fact.choice("field", TYPES)));
    Schema schema = builder.build();
    List<String> facts =
        columns.values().stream().map(f -> f.text().toLowerCase(Locale.ROOT)).toList();
    return step.input()
        .apply("Append", ParDo.of(new WindowingInfo(schema, facts)))
        .setRowSchema(schema);
  }

  @ProcessElement
  public void process(
      @Element Row row,
      @Timestamp Instant time,
      BoundedWindow window,
      PaneInfo pane,
      OutputReceiver<Row> out) {
    List<@Nullable Object> values = new ArrayList<>(row.getValues());
    for (String fact : facts) {
      values.add(
          switch (fact) {
            case "timestamp" -> time;
            case "window_start" -> window instanceof IntervalWindow span ? span.start() : null;
            case "window_end" -> window instanceof IntervalWindow span ? span.end() : null;
            case "window_string" -> window.toString();
            case "window_type" -> window.getClass().getSimpleName();
            case "pane_timing" -> pane.getTiming().name();
            default ->
                Row.withSchema(PANE)
                    .addValues(
                        pane.isFirst(),
                        pane.isLast(),
                        pane.getTiming().name(),
                        pane.getIndex(),
                        pane.getNonSpeculativeIndex())
                    .build();
          });
    }
    out.output(Row.withSchema(schema).attachValues(values));
  }
}
