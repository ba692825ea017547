package dev.tidemark.cli.expression;

import dev.tidemark.cli.expression.Expression.Language;
import dev.tidemark.cli.job.Setting;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.schemas.Schema.TypeName;
import org.jspecify.annotations.Nullable;

/** Expressions that need no language: a column, a literal, or a comparison of two of those. */
final class GenericExpression {
  private static final String OPERAND = "\\s*(\"[^\"\\\\]*\"|[^\"<>=!]+?)\\s*";
  private static final Pattern COMPARISON =
      Pattern.compile(OPERAND + "(==|!=|<=|>=|<|>)" + OPERAND);

  private GenericExpression() {}

  static Expression compile(Setting spec, Schema input) {
    Matcher comparison = COMPARISON.matcher(spec.text());
    if (!comparison.matches()) {
      return operand(spec, spec.text().strip(), input);
    }
    Expression left = operand(spec, comparison.group(1), input);
    Expression right = operand(spec, comparison.group(3), input);
    String operator = comparison.group(2);
    boolean ordered =
        (Types.isNumber(left.type()) && Types.isNumber(right.type()))
            || (left.type().getTypeName() == right.type().getTypeName()
                && left.type().getTypeName().isPrimitiveType()
                && left.type().getTypeName() != TypeName.BYTES);
    if (!ordered) {
      throw spec.mistake(
          "cannot compare "
              + Types.describe(left.type())
              + " with "
              + Types.describe(right.type()));
    }
    return new Expression(
        spec.place(), FieldType.BOOLEAN, row -> holds(left.apply(row), operator, right.apply(row)));
  }

  /** An empty value equals only another, and NaN nothing. Neither is less or greater than any. */
  private static boolean holds(@Nullable Object left, String operator, @Nullable Object right) {
    if (left == null || right == null) {
      return operator.equals(left == null && right == null ? "==" : "!=");
    }
    if (isNaN(left) || isNaN(right)) {
      return operator.equals("!=");
    }
    int order = Values.compare(left, right);
    return switch (operator) {
      case "==" -> order == 0;
      case "!=" -> order != 0;
      case "<" -> order < 0;
      case "<=" -> order <= 0;
      case ">" -> order > 0;
      default -> order >= 0;
    };
  }

  private static boolean isNaN(Object value) {
    return (value instanceof Double d && d.isNaN()) || (value instanceof Float f && f.isNaN());
  }

  private static Expression operand(Setting spec, String text, Schema input) {
    if (input.hasField(text)) {
      return Expression.column(spec.place(), input, text);
    }
    Object literal =
        literal(text)
            .orElseThrow(
                () ->
                    text.matches("[\\p{L}\\w]+")
                        ? spec.unknown("column", text, input.getFieldNames())
                        : JavaForm.instead(spec, Language.GENERIC));
    return new Expression(spec.place(), Types.of(literal), row -> literal);
  }

  private static Optional<Object> literal(String text) {
    if (text.matches("-?\\d{1,18}")) {
      return Optional.of(Long.valueOf(text));
    }
    if (text.matches("-?\\d+")) {
      return Optional.of(new BigDecimal(text));
    }
    if (text.matches("-?\\d+\\.\\d*")) {
      return Optional.of(Double.valueOf(text));
    }
    if (text.matches("true|false")) {
      return Optional.of(Boolean.valueOf(text));
    }
    return text.matches("\"[^\"\\\\]*\"")
        ? Optional.of(text.substring(1, text.length() - 1))
        : Optional.empty();
  }
}
