package dev.tidemark.cli.expression;

import dev.tidemark.cli.job.JobFailure;
import dev.tidemark.cli.job.Setting;
import java.io.Serializable;
import java.util.Map;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.schemas.Schema.TypeName;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/**
 * A typed function of a row.
 *
 * @param place where the job file has it
 */
public record Expression(String place, FieldType type, RowFunction function)
    implements Serializable {

  /** The languages of a step's {@code language} key. */
  public enum Language {
    GENERIC,
    JAVA,
    SQL,
    PYTHON,
    JAVASCRIPT;

    /** The language that a step's config names. */
    public static Language of(Setting config) {
      Map<String, Language> names =
          Map.of(
              "generic", GENERIC,
              "java", JAVA,
              "sql", SQL,
              "calcite", SQL,
              "python", PYTHON,
              "javascript", JAVASCRIPT);
      return config.find("language").map(name -> name.choice("language", names)).orElse(GENERIC);
    }
  }

  /** Compiles an expression's text, or a mapping with its text, its source or its class. */
  public static Expression compile(Setting spec, Language language, Schema input) {
    if (!spec.isMapping()) {
      return fromText(spec, language, input);
    }
    spec.allow("expression", "callable", "path", "name", "output_type");
    Expression plain;
    if (spec.find("expression").isPresent()) {
      plain = fromText(spec.allow("expression", "output_type").get("expression"), language, input);
    } else if (language == Language.JAVA) {
      plain = JavaCallable.load(spec, input);
    } else {
      throw JavaForm.instead(spec.find("callable").orElse(spec), language);
    }
    return spec.find("output_type").map(plain::asDeclared).orElse(plain);
  }

  /** The value of a column. */
  public static Expression column(String place, Schema input, String name) {
    int index = input.indexOf(name);
    return new Expression(place, input.getField(index).getType(), row -> row.getValue(index));
  }

  /** Evaluates the expression, or throws a {@link JobFailure} that names it and the row. */
  public @Nullable Object apply(Row row) {
    try {
      return function.apply(row);
    } catch (JobFailure e) {
      throw e;
    } catch (Exception e) {
      throw new JobFailure(place + ": " + e + ", on the row " + Values.show(row), e);
    }
  }

  /** Returns this expression, having checked that it gives one of the types. */
  public Expression expect(Setting spec, String wanted, TypeName... types) {
    for (TypeName allowed : types) {
      if (type.getTypeName() == allowed) {
        return this;
      }
    }
    throw spec.mistake("expected " + wanted + ", but this gives " + Types.describe(type));
  }

  /** This expression with its values converted to another type. */
  public Expression as(FieldType target) {
    RowFunction plain = function;
    FieldType declared = target.withNullable(target.getNullable() || type.getNullable());
    return new Expression(place, declared, row -> Values.convert(plain.apply(row), declared));
  }

  private Expression asDeclared(Setting outputType) {
    FieldType target = Types.parse(outputType);
    if (!Types.converts(type, target)) {
      throw outputType.mistake(
          "cannot convert " + Types.describe(type) + " to " + Types.describe(target));
    }
    return as(target);
  }

  private static Expression fromText(Setting text, Language language, Schema input) {
    if (input.hasField(text.text())) {
      return column(text.place(), input, text.text());
    }
    return switch (language) {
      case GENERIC -> GenericExpression.compile(text, input);
      case JAVA -> JavaExpression.compile(text, input);
      case SQL -> throw text.mistake("this step takes generic and Java expressions, not SQL");
      case PYTHON, JAVASCRIPT -> throw JavaForm.instead(text, language);
    };
  }
}
