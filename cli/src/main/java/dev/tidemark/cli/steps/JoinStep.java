package dev.tidemark.cli.steps;

import dev.tidemark.cli.expression.Expression;
import dev.tidemark.cli.expression.Types;
import dev.tidemark.cli.job.Setting;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;

/**
 * Beam YAML's Join, with SQL's results and without its seconds of start-up. Inputs are joined one
 * by one into rows that hold each input's row, or nothing, under the input's name.
 */
final class JoinStep {
  private final Step step;
  private final Setting config;
  private final List<String> names;

  private JoinStep(Step step) {
    this.step = step;
    this.config = step.config().allow("type", "equalities", "fields");
    this.names = List.copyOf(step.inputs().keySet());
  }

  static PCollection<Row> expand(Step step) {
    if (step.inputs().size() < 2) {
      throw step.config()
          .mistake("a Join needs two or more named inputs, as in input: {a: First, b: Second}");
    }
    return new JoinStep(step).join();
  }

  private PCollection<Row> join() {
    List<Map<String, String>> equalities = equalities();
    Set<String> outer = outerInputs();
    Set<String> done = new LinkedHashSet<>(List.of(names.get(0)));
    PCollection<Row> joined = nested(names.get(0));
    while (done.size() < names.size()) {
      String next =
          names.stream()
              .filter(name -> !done.contains(name) && !links(equalities, done, name).isEmpty())
              .findFirst()
              .orElseThrow(
                  () -> config.get("equalities").mistake("these do not connect all of " + names));
      List<Expression> leftKey = new ArrayList<>();
      List<Expression> rightKey = new ArrayList<>();
      for (Map<String, String> equality : links(equalities, done, next)) {
        Expression right =
            Expression.column(
                config.place(), schemaOf(next), Objects.requireNonNull(equality.get(next)));
        List<Expression> left = new ArrayList<>();
        for (String earlier : done.stream().filter(equality::containsKey).toList()) {
          Expression column =
              column(joined.getSchema(), earlier, Objects.requireNonNull(equality.get(earlier)));
          checkMatch(column, earlier, right, next);
          left.add(column);
        }
        leftKey.add(firstPresent(left));
        rightKey.add(right);
      }
      joined =
          PairJoin.join(
              next,
              new PairJoin.Side(joined, leftKey, done.stream().anyMatch(outer::contains)),
              new PairJoin.Side(rowsOf(next), rightKey, outer.contains(next)));
      done.add(next);
    }
    return new Projection(columns(joined.getSchema())).applyTo("Columns", joined);
  }

  private void checkMatch(Expression left, String leftInput, Expression right, String rightInput) {
    if (Types.common(left.type(), right.type()) == null) {
      throw config
          .get("equalities")
          .mistake(
              "cannot match %s of %s with %s of %s"
                  .formatted(
                      Types.describe(left.type()),
                      leftInput,
                      Types.describe(right.type()),
                      rightInput));
    }
  }

  /** After an outer join, any of the inputs that an equality names may be the one with a row. */
  private static Expression firstPresent(List<Expression> columns) {
    return columns.stream()
        .reduce(
            (first, second) ->
                new Expression(
                    first.place(),
                    first.type(),
                    row -> {
                      Object value = first.apply(row);
                      return value != null ? value : second.apply(row);
                    }))
        .orElseThrow();
  }

  private static List<Map<String, String>> links(
      List<Map<String, String>> equalities, Set<String> done, String next) {
    return equalities.stream()
        .filter(
            equality -> equality.containsKey(next) && done.stream().anyMatch(equality::containsKey))
        .toList();
  }

  private PCollection<Row> nested(String name) {
    Expression whole =
        new Expression(
            config.place(), FieldType.row(schemaOf(name)).withNullable(true), row -> row);
    return new Projection(Map.of(name, whole)).applyTo(name, step.input());
  }

  /** Each equality as the column of each input that takes part in it. */
  private List<Map<String, String>> equalities() {
    List<Map<String, String>> equalities = new ArrayList<>();
    for (Setting spec : config.get("equalities").items()) {
      Map<String, String> equality = new LinkedHashMap<>();
      if (spec.isMapping()) {
        spec.entries()
            .forEach(
                (input, column) ->
                    equality.put(input(column, input), Step.column(column, schemaOf(input))));
      } else {
        names.forEach(input -> equality.put(input, Step.column(spec, schemaOf(input))));
      }
      if (equality.size() < 2) {
        throw spec.mistake("an equality names a column of two or more inputs");
      }
      equalities.add(equality);
    }
    return equalities;
  }

  /** The inputs whose rows are kept even if nothing matches them. */
  private Set<String> outerInputs() {
    Optional<Setting> type = config.find("type");
    if (type.isPresent() && type.get().isMapping()) {
      return Set.copyOf(
          type.get().allow("outer").get("outer").items().stream()
              .map(name -> input(name, name.text()))
              .toList());
    }
    Map<String, Set<String>> types =
        Map.of(
            "inner", Set.of(),
            "outer", Set.copyOf(names),
            "left", Set.of(names.get(0)),
            "right", Set.of(names.get(names.size() - 1)));
    return type.map(name -> name.choice("join type", types)).orElse(Set.of());
  }

  private Map<String, Expression> columns(Schema joined) {
    Map<String, Setting> chosen = config.find("fields").map(Setting::entries).orElse(Map.of());
    Map<String, Expression> columns = new LinkedHashMap<>();
    chosen.forEach(
        (input, fields) -> {
          Map<String, Setting> named =
              new LinkedHashMap<>(fields.isMapping() ? fields.entries() : Map.of());
          if (!fields.isMapping()) {
            fields.items().forEach(field -> named.put(field.text(), field));
          }
          named.forEach(
              (name, field) -> {
                String column = Step.column(field, schemaOf(input(fields, input)));
                if (columns.put(name, column(joined, input, column)) != null) {
                  throw field.mistake("two columns are called '" + name + "'");
                }
              });
        });
    for (String input : names) {
      for (String column :
          chosen.containsKey(input) ? List.<String>of() : schemaOf(input).getFieldNames()) {
        // As in Beam, a name that is taken gets a number.
        String name = column;
        for (int copy = 0; columns.containsKey(name); copy++) {
          name = column + copy;
        }
        columns.put(name, column(joined, input, column));
      }
    }
    return columns;
  }

  private Expression column(Schema joined, String input, String column) {
    int outer = joined.indexOf(input);
    int inner = schemaOf(input).indexOf(column);
    return new Expression(
        config.place(),
        schemaOf(input).getField(inner).getType().withNullable(true),
        row -> row.getValue(outer) instanceof Row side ? side.getValue(inner) : null);
  }

  private String input(Setting place, String name) {
    if (!names.contains(name)) {
      throw place.unknown("input", name, names);
    }
    return name;
  }

  private Schema schemaOf(String input) {
    return rowsOf(input).getSchema();
  }

  private PCollection<Row> rowsOf(String input) {
    return Objects.requireNonNull(step.inputs().get(input));
  }
}
