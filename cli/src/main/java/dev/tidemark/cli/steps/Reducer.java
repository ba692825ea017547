package dev.tidemark.cli.steps;

import dev.tidemark.cli.expression.Expression;
import dev.tidemark.cli.expression.Types;
import dev.tidemark.cli.expression.Values;
import dev.tidemark.cli.job.Setting;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.schemas.Schema.TypeName;
import org.jspecify.annotations.Nullable;

/**
 * The functions of a Combine step. Each keeps one value and the number of rows that went into it.
 * Empty cells are skipped, except by {@code count} and {@code group}.
 */
enum Reducer {
  COUNT,
  SUM,
  MEAN,
  MIN,
  MAX,
  ANY,
  ALL,
  GROUP,
  CONCAT;

  /** Checks the input, and converts it to the type that this function keeps. */
  Expression prepare(Expression value, Setting spec) {
    FieldType type = value.type();
    return switch (this) {
      case COUNT -> new Expression(value.place(), FieldType.BOOLEAN, row -> true);
      case SUM, MEAN -> {
        if (!Types.isNumber(type)) {
          throw spec.mistake("expected a number, but this gives " + Types.describe(type));
        }
        if (type.getTypeName() == TypeName.DOUBLE || type.getTypeName() == TypeName.FLOAT) {
          yield value.as(FieldType.DOUBLE);
        }
        yield value.as(
            this == SUM && Types.isWhole(type.getTypeName()) ? FieldType.INT64 : FieldType.DECIMAL);
      }
      case MIN, MAX ->
          Types.isNumber(type)
              ? value
              : value.expect(
                  spec,
                  "values with an order",
                  TypeName.STRING,
                  TypeName.DATETIME,
                  TypeName.BOOLEAN);
      case ANY, ALL -> value.expect(spec, "true or false", TypeName.BOOLEAN);
      case GROUP ->
          new Expression(
              value.place(),
              FieldType.array(type),
              row -> Collections.singletonList(value.apply(row)));
      case CONCAT ->
          value
              .expect(spec, "a list", TypeName.ARRAY, TypeName.ITERABLE)
              .as(FieldType.array(Types.itemOf(type)));
    };
  }

  FieldType resultType(FieldType kept) {
    return switch (this) {
      case COUNT -> FieldType.INT64;
      case MEAN -> FieldType.DOUBLE.withNullable(true);
      default -> kept.withNullable(true);
    };
  }

  /** Adds a value to what is kept, which may be changed in place; the value never is. */
  @SuppressWarnings("unchecked")
  Object add(@Nullable Object kept, Object value) {
    if (kept == null) {
      return detached(value);
    }
    return switch (this) {
      case COUNT -> kept;
      case SUM, MEAN -> sum(kept, value);
      case MIN, ALL -> Values.compare(value, kept) < 0 ? value : kept;
      case MAX, ANY -> Values.compare(value, kept) > 0 ? value : kept;
      case GROUP, CONCAT -> {
        ((List<Object>) kept).addAll((List<?>) value);
        yield kept;
      }
    };
  }

  @Nullable Object result(@Nullable Object kept, long rows) {
    if (this == COUNT) {
      return rows;
    }
    if (kept == null || this != MEAN) {
      return kept == null ? null : detached(kept);
    }
    return kept instanceof BigDecimal sum
        ? sum.divide(BigDecimal.valueOf(rows), MathContext.DECIMAL128).doubleValue()
        : (Double) kept / rows;
  }

  private static Object detached(Object value) {
    return value instanceof List<?> list ? new ArrayList<>(list) : value;
  }

  private static Object sum(Object kept, Object value) {
    if (kept instanceof Long whole) {
      return Math.addExact(whole, (Long) value);
    }
    if (kept instanceof BigDecimal decimal) {
      return decimal.add((BigDecimal) value);
    }
    return (Double) kept + (Double) value;
  }
}
