package dev.tidemark.cli.steps;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tidemark.cli.expression.Types;
import dev.tidemark.cli.expression.Values;
import dev.tidemark.cli.job.Setting;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/** Rows written out in a job file. */
final class Literals {
  private Literals() {}

  static PCollection<Row> create(Step step) {
    List<Setting> elements = asRows(step.config().allow("elements", "reshuffle").get("elements"));
    Schema schema = schemaOf(elements);
    List<Row> rows = elements.stream().map(element -> row(element, schema)).toList();
    return step.begin().apply(Create.of(rows).withRowSchema(schema));
  }

  /** Each element as a mapping; one that is not stands for a row with one column, "element". */
  static List<Setting> asRows(Setting elements) {
    return elements.items().stream()
        .map(
            item ->
                item.isMapping() ? item : Setting.mapping(item.place(), Map.of("element", item)))
        .toList();
  }

  static Row row(Setting element, Schema schema) {
    element
        .entries()
        .forEach(
            (name, value) -> {
              if (!schema.hasField(name)) {
                throw value.unknown("column", name, schema.getFieldNames());
              }
            });
    List<@Nullable Object> values = new ArrayList<>();
    for (Schema.Field field : schema.getFields()) {
      values.add(
          element.find(field.getName()).map(found -> value(found, field.getType())).orElse(null));
    }
    return Row.withSchema(schema).attachValues(values);
  }

  private static @Nullable Object value(Setting setting, FieldType type) {
    if (setting.isNull()) {
      return null;
    }
    try {
      return switch (type.getTypeName()) {
        case ROW -> row(setting, requireNonNull(type.getRowSchema()));
        case ARRAY, ITERABLE ->
            setting.items().stream().map(item -> value(item, Types.itemOf(type))).toList();
        case STRING, DECIMAL -> Values.convert(setting.text(), type);
        default -> Values.convert(setting.value(), type);
      };
    } catch (ClassCastException | ArithmeticException | IllegalArgumentException e) {
      throw setting.mistake("expected " + Types.describe(type) + ", not '" + setting.text() + "'");
    }
  }

  private static Schema schemaOf(List<Setting> mappings) {
    Map<String, List<Setting>> columns = new LinkedHashMap<>();
    for (Setting mapping : mappings) {
      mapping
          .entries()
          .forEach(
              (name, value) ->
                  columns.computeIfAbsent(name, unused -> new ArrayList<>()).add(value));
    }
    Schema.Builder schema = Schema.builder();
    columns.forEach(
        (name, values) -> {
          FieldType type = typeOf(values);
          schema.addField(
              name, type.withNullable(type.getNullable() || values.size() < mappings.size()));
        });
    return schema.build();
  }

  /** The one type that holds all of these values. */
  private static FieldType typeOf(List<Setting> values) {
    List<Setting> present = values.stream().filter(value -> !value.isNull()).toList();
    FieldType type;
    if (present.isEmpty()) {
      type = FieldType.STRING;
    } else if (present.get(0).isMapping()) {
      type = FieldType.row(schemaOf(present));
    } else if (present.get(0).isList()) {
      type =
          FieldType.array(typeOf(present.stream().flatMap(list -> list.items().stream()).toList()));
    } else {
      type =
          present.stream()
              .map(scalar -> Types.of(requireNonNull(scalar.value())))
              .reduce((a, b) -> requireNonNullElse(Types.common(a, b), FieldType.STRING))
              .orElseThrow();
    }
    return type.withNullable(present.size() < values.size());
  }
}
