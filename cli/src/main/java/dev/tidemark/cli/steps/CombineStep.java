package dev.tidemark.cli.steps;

import dev.tidemark.cli.expression.Expression;
import dev.tidemark.cli.expression.Expression.Language;
import dev.tidemark.cli.expression.Values;
import dev.tidemark.cli.job.JobFile;
import dev.tidemark.cli.job.Setting;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.RowCoder;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.schemas.Schema.TypeName;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.jspecify.annotations.Nullable;

/** Beam YAML's Combine: one row for each key, in each window of its input. */
final class CombineStep {
  private static final Map<String, Reducer> REDUCERS =
      Arrays.stream(Reducer.values())
          .collect(
              Collectors.toMap(
                  reducer -> reducer.name().toLowerCase(Locale.ROOT), Function.identity()));

  private CombineStep() {}

  static PCollection<Row> expand(Step step) {
    Setting config = step.config().allow("group_by", "combine", "language");
    List<String> keys = step.columns("group_by");
    Map<String, Setting> specs = config.get("combine").entries();
    if (step.language() == Language.SQL) {
      return SqlSteps.select(step, keys, specs, keys);
    }
    List<ReduceFn.Column> columns = new ArrayList<>();
    specs.forEach(
        (name, spec) -> {
          if (keys.contains(name)) {
            throw spec.mistake("'" + name + "' is a key already; give the result another name");
          }
          columns.add(column(step, name, spec));
        });
    ReduceFn reduce = new ReduceFn(columns);
    Projection key = key(step, keys);
    Schema.Builder fields = Schema.builder();
    keys.forEach(name -> fields.addField(step.schema().getField(name)));
    Schema schema = fields.addFields(reduce.resultSchema().getFields()).build();
    RowCoder keyCoder = RowCoder.of(key.schema());
    return step.input()
        .apply("Keys", WithKeys.of(key::apply).withKeyType(TypeDescriptors.rows()))
        .setCoder(KvCoder.of(keyCoder, step.input().getCoder()))
        .apply("Combine", Combine.<Row, Row, Row>perKey(reduce))
        .setCoder(KvCoder.of(keyCoder, RowCoder.of(reduce.resultSchema())))
        .apply(
            "Rows",
            MapElements.into(TypeDescriptors.rows())
                .via((KV<Row, Row> group) -> joined(group, schema)))
        .setRowSchema(schema);
  }

  /** Reads {@code name: fn}, or {@code name: {fn: fn, value: expression}}. */
  private static ReduceFn.Column column(Step step, String name, Setting spec) {
    Setting function = spec.isMapping() ? spec.allow("fn", "value").get("fn") : spec;
    Reducer reducer =
        (function.isMapping() ? function.allow("type").get("type") : function)
            .choice("function", REDUCERS);
    Setting own = Setting.scalar(spec.place(), reducer == Reducer.COUNT ? "true" : name);
    Setting value = spec.isMapping() ? spec.find("value").orElse(own) : own;
    Expression prepared =
        reducer.prepare(
            value.equals(own)
                ? Expression.compile(own, Language.GENERIC, step.schema())
                : step.expression(value),
            value);
    return new ReduceFn.Column(
        name, reducer, prepared, name + " = " + reducer + " " + JobFile.print(value).strip());
  }

  /** Equal values must be equal keys. Beam cannot group by a double, so that is held as text. */
  private static Projection key(Step step, List<String> keys) {
    Map<String, Expression> columns = new LinkedHashMap<>();
    for (String name : keys) {
      Expression column = Expression.column(step.config().place(), step.schema(), name);
      FieldType type = column.type();
      Expression canonical =
          new Expression(column.place(), type, row -> Values.canonical(column.apply(row)));
      columns.put(name, isFloating(type) ? canonical.as(FieldType.STRING) : canonical);
    }
    return new Projection(columns);
  }

  private static boolean isFloating(FieldType type) {
    return type.getTypeName() == TypeName.DOUBLE || type.getTypeName() == TypeName.FLOAT;
  }

  private static Row joined(KV<Row, Row> group, Schema schema) {
    List<@Nullable Object> values = new ArrayList<>(schema.getFieldCount());
    for (Object key : group.getKey().getValues()) {
      FieldType type = schema.getField(values.size()).getType();
      values.add(
          key instanceof String text && isFloating(type)
              ? Values.convert(Double.valueOf(text), type)
              : key);
    }
    values.addAll(group.getValue().getValues());
    return Row.withSchema(schema).attachValues(values);
  }
}
