package dev.tidemark.cli.steps;

import static java.util.Objects.requireNonNull;

import dev.tidemark.cli.expression.Expression;
import dev.tidemark.cli.expression.Expression.Language;
import dev.tidemark.cli.expression.RowFunction;
import dev.tidemark.cli.expression.Types;
import dev.tidemark.cli.expression.Values;
import dev.tidemark.cli.job.Setting;
import dev.tidemark.cli.steps.RouteFn.Route;
import dev.tidemark.io.parse.RowFormat;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.schemas.Schema.TypeName;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.joda.time.Instant;
import org.joda.time.ReadableInstant;
import org.jspecify.annotations.Nullable;

/** The steps that evaluate expressions on one row at a time. */
final class RowSteps {
  private static final List<String> MAIN = List.of(Outputs.MAIN);

  private static final ThreadLocal<Function<String, Instant>> TIME_PARSER =
      ThreadLocal.withInitial(() -> RowFormat.create().newTimeParser());

  private RowSteps() {}

  static Outputs map(Step step) {
    Setting config = step.config().allow("fields", "append", "drop", "language", "error_handling");
    List<String> kept =
        new ArrayList<>(config.isOn("append") ? step.schema().getFieldNames() : List.of());
    if (config.find("drop").isPresent() && !config.isOn("append")) {
      throw config.get("drop").mistake("'drop' needs 'append: true'");
    }
    kept.removeAll(step.columns("drop"));
    Map<String, Setting> fields =
        kept.isEmpty()
            ? config.get("fields").entries()
            : config.find("fields").map(Setting::entries).orElse(Map.of());
    fields.forEach(
        (name, spec) -> {
          if (kept.contains(name)) {
            throw spec.mistake(
                "the input already has '" + name + "'; list it under 'drop' to replace it");
          }
        });
    if (step.language() == Language.SQL) {
      return Outputs.of(SqlSteps.select(step, kept, fields, List.of()));
    }
    Map<String, Expression> columns = new LinkedHashMap<>();
    kept.forEach(name -> columns.put(name, Expression.column(config.place(), step.schema(), name)));
    fields.forEach((name, spec) -> columns.put(name, step.expression(spec)));
    Projection projection = new Projection(columns);
    return RouteFn.apply(
        config,
        step.input(),
        MAIN,
        projection.schema(),
        row -> new Route(0, projection.apply(row), null));
  }

  static Outputs filter(Step step) {
    Setting config = step.config().allow("keep", "language", "error_handling");
    Setting spec = config.get("keep");
    if (step.language() == Language.SQL) {
      return Outputs.of(SqlSteps.where(step, spec));
    }
    Expression keep = step.expression(spec).expect(spec, "true or false", TypeName.BOOLEAN);
    return RouteFn.apply(
        config,
        step.input(),
        MAIN,
        step.schema(),
        row -> Boolean.TRUE.equals(keep.apply(row)) ? new Route(0, row, null) : null);
  }

  static Outputs partition(Step step) {
    Setting config =
        step.config().allow("by", "outputs", "unknown_output", "language", "error_handling");
    Setting spec = config.get("by");
    Expression by = step.expression(spec).expect(spec, "an output's name", TypeName.STRING);
    Optional<String> fallback = config.find("unknown_output").map(Setting::text);
    List<String> listed = new ArrayList<>(config.get("outputs").texts());
    fallback.ifPresent(listed::add);
    List<String> outputs = listed.stream().distinct().toList();
    if (outputs.isEmpty()) {
      throw config.get("outputs").mistake("list at least one output");
    }
    int unknown = fallback.map(outputs::indexOf).orElse(-1);
    RowFunction name = by.function();
    Expression index =
        new Expression(
            by.place(), FieldType.INT32, row -> indexOf(name.apply(row), outputs, unknown));
    return RouteFn.apply(
        config,
        step.input(),
        outputs,
        step.schema(),
        row -> new Route((Integer) requireNonNull(index.apply(row)), row, null));
  }

  static Outputs assignTimestamps(Step step) {
    Setting config = step.config().allow("timestamp", "language", "error_handling");
    Setting spec = config.get("timestamp");
    Expression given = step.expression(spec);
    if (!Types.isNumber(given.type())) {
      given.expect(spec, "a time or a number of seconds", TypeName.DATETIME, TypeName.STRING);
    }
    RowFunction value = given.function();
    Expression time =
        new Expression(given.place(), FieldType.DATETIME, row -> instant(value.apply(row)));
    return RouteFn.apply(
        config,
        step.input(),
        MAIN,
        step.schema(),
        row -> new Route(0, row, (Instant) time.apply(row)));
  }

  private static int indexOf(@Nullable Object name, List<String> outputs, int unknown) {
    int index = name == null ? -1 : outputs.indexOf(name);
    if (index < 0 && unknown < 0) {
      throw new IllegalArgumentException(
          "'" + name + "' is not one of the outputs, and there is no unknown_output");
    }
    return index < 0 ? unknown : index;
  }

  private static Instant instant(@Nullable Object value) {
    Instant time;
    if (value instanceof Number seconds) {
      time =
          Instant.ofEpochMilli(
              Values.decimal(seconds)
                  .movePointRight(3)
                  .setScale(0, RoundingMode.FLOOR)
                  .longValueExact());
    } else if (value instanceof ReadableInstant instant) {
      time = instant.toInstant();
    } else if (value != null) {
      time = TIME_PARSER.get().apply(value.toString());
    } else {
      throw new IllegalArgumentException("the time is empty");
    }
    BoundedWindow.validateTimestampBounds(time);
    return time;
  }
}
