package dev.tidemark.cli.steps;

import dev.tidemark.cli.job.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.beam.sdk.extensions.sql.SqlTransform;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.Row;

/** The steps that Beam SQL runs. */
final class SqlSteps {
  private static final Pattern UNKNOWN_COLUMN = Pattern.compile("Column '([^']+)' not found");

  private SqlSteps() {}

  static PCollection<Row> query(Step step) {
    Setting query = step.config().allow("query").get("query");
    return run(step, step.inputs(), query, query.text());
  }

  static PCollection<Row> where(Step step, Setting condition) {
    return run(
        step,
        Map.of(Node.INPUT, step.input()),
        condition,
        "SELECT * FROM PCOLLECTION WHERE " + enclosed(condition.text()));
  }

  /** Selects some columns as they are and some computed ones, grouped if there are keys. */
  static PCollection<Row> select(
      Step step, List<String> kept, Map<String, Setting> computed, List<String> keys) {
    List<String> columns = new ArrayList<>(kept.stream().map(SqlSteps::quoted).toList());
    computed.forEach(
        (name, spec) -> columns.add(enclosed(expression(spec)) + " AS " + quoted(name)));
    String grouping =
        keys.isEmpty()
            ? ""
            : " GROUP BY " + String.join(", ", keys.stream().map(SqlSteps::quoted).toList());
    return run(
        step,
        Map.of(Node.INPUT, step.input()),
        step.config(),
        "SELECT " + String.join(", ", columns) + " FROM PCOLLECTION" + grouping);
  }

  private static String expression(Setting spec) {
    if (!spec.isMapping()) {
      return spec.text();
    }
    return spec.find("fn").isPresent()
        ? spec.allow("fn", "value").get("fn").text() + "(" + spec.get("value").text() + ")"
        : spec.allow("expression").get("expression").text();
  }

  /** Keeps an expression one expression, even if it has a comma or ends in a comment. */
  private static String enclosed(String expression) {
    return "(" + expression + "\n)";
  }

  private static String quoted(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  private static PCollection<Row> run(
      Step step, Map<String, PCollection<Row>> inputs, Setting place, String query) {
    RouteFn.errorOutput(step.config())
        .ifPresent(
            errors -> {
              throw errors.mistake("SQL has no error output; use a Java expression");
            });
    PCollectionTuple tables = PCollectionTuple.empty(step.plan().pipeline());
    for (Map.Entry<String, PCollection<Row>> input : inputs.entrySet()) {
      tables =
          tables.and(
              input.getKey().equals(Node.INPUT) ? "PCOLLECTION" : input.getKey(), input.getValue());
    }
    try {
      return tables.apply("Query", SqlTransform.query(query));
    } catch (RuntimeException e) {
      Throwable cause = e;
      while (cause.getCause() != null && cause.getCause().getMessage() != null) {
        cause = cause.getCause();
      }
      String reason = String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
      Matcher column = UNKNOWN_COLUMN.matcher(reason);
      if (column.find()) {
        List<String> known =
            inputs.values().stream()
                .flatMap(rows -> rows.getSchema().getFieldNames().stream())
                .toList();
        throw place.unknown("column", column.group(1), known);
      }
      throw place.mistake("Beam SQL refuses this: " + reason);
    }
  }
}
