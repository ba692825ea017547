package dev.tidemark.cli.steps;

import dev.tidemark.cli.expression.Expression;
import dev.tidemark.cli.expression.Types;
import dev.tidemark.cli.job.Setting;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.beam.sdk.schemas.Schema.Field;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.schemas.transforms.providers.JavaExplodeTransformProvider;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionRowTuple;
import org.apache.beam.sdk.values.Row;

/** Gives a row for each item of a list column, with Beam's own transform. */
final class ExplodeStep extends JavaExplodeTransformProvider {
  private ExplodeStep() {}

  static PCollection<Row> expand(Step step) {
    Setting config = step.config().allow("fields", "cross_product");
    for (Setting name : config.get("fields").items()) {
      FieldType type = step.schema().getField(Step.column(name, step.schema())).getType();
      if (!type.getTypeName().isCollectionType()) {
        throw name.mistake("'" + name.text() + "' holds " + Types.describe(type) + ", not a list");
      }
    }
    List<String> fields = step.columns("fields");
    if (fields.size() > 1 && config.find("cross_product").isEmpty()) {
      throw config.mistake(
          "with several fields, set 'cross_product' to true, or to false to zip them");
    }
    // Beam's cross product fails on any empty cell, so it is made one column at a time.
    List<List<String>> rounds =
        config.isOn("cross_product") ? fields.stream().map(List::of).toList() : List.of(fields);
    PCollection<Row> rows = withoutMissingLists(step, fields);
    for (List<String> round : rounds) {
      Configuration zip = Configuration.builder().setFields(round).setCrossProduct(false).build();
      rows =
          PCollectionRowTuple.of(INPUT_ROWS_TAG, rows)
              .apply(String.join(" ", round), new ExplodeStep().from(zip))
              .get(OUTPUT_ROWS_TAG);
    }
    return rows;
  }

  /** A missing list counts as an empty one, and a short one is padded with empty values. */
  private static PCollection<Row> withoutMissingLists(Step step, List<String> fields) {
    Map<String, Expression> columns = new LinkedHashMap<>();
    for (Field field : step.schema().getFields()) {
      Expression column = Expression.column(step.config().place(), step.schema(), field.getName());
      columns.put(
          field.getName(),
          fields.contains(field.getName())
              ? new Expression(
                  column.place(),
                  FieldType.array(Types.itemOf(field.getType()).withNullable(true)),
                  row -> Objects.requireNonNullElse(column.apply(row), List.of()))
              : column);
    }
    return new Projection(columns).applyTo("Lists", step.input());
  }
}
