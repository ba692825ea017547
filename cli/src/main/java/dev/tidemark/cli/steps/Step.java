package dev.tidemark.cli.steps;

import dev.tidemark.cli.expression.Expression;
import dev.tidemark.cli.expression.Expression.Language;
import dev.tidemark.cli.job.Setting;
import dev.tidemark.io.parse.Column;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/**
 * One step as it is added to the pipeline.
 *
 * @param wanted for a source, the only columns that the job goes on to use, if that is known
 */
record Step(
    Setting config,
    Map<String, PCollection<Row>> inputs,
    @Nullable List<Column> wanted,
    Plan plan) {

  PBegin begin() {
    return plan.pipeline().begin();
  }

  PCollection<Row> input() {
    return inputs.values().iterator().next();
  }

  Schema schema() {
    return input().getSchema();
  }

  Language language() {
    return Language.of(config);
  }

  Expression expression(Setting spec) {
    return Expression.compile(spec, language(), schema());
  }

  /** The input's columns that the config lists under a key, if it has the key. */
  List<String> columns(String key) {
    return config.find(key).map(Setting::items).orElse(List.of()).stream()
        .map(name -> column(name, schema()))
        .toList();
  }

  /** The column that a setting names. */
  static String column(Setting name, Schema schema) {
    if (!schema.hasField(name.text())) {
      throw name.unknown("column", name.text(), schema.getFieldNames());
    }
    return name.text();
  }
}
