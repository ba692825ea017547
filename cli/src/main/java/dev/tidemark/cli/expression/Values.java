package dev.tidemark.cli.expression;

import dev.tidemark.io.sink.RowText;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.values.Row;
import org.joda.time.ReadableInstant;
import org.jspecify.annotations.Nullable;

/** Converts and compares the values of columns. */
public final class Values {
  private Values() {}

  /** A row as one line of JSON. */
  public static String show(Row row) {
    return RowText.json(row, ZoneOffset.UTC);
  }

  /** A column's value as Java expressions see it: with {@code java.time} in place of Joda. */
  public static @Nullable Object forJava(@Nullable Object value) {
    if (value instanceof ReadableInstant time) {
      return Instant.ofEpochMilli(time.getMillis());
    }
    if (value instanceof Iterable<?> items) {
      List<@Nullable Object> list = new ArrayList<>();
      items.forEach(item -> list.add(forJava(item)));
      return list;
    }
    return value;
  }

  /** A decimal for a Java expression that does arithmetic on it. */
  public static @Nullable Double toDouble(@Nullable BigDecimal decimal) {
    return decimal == null ? null : decimal.doubleValue();
  }

  /** A Java value as a row holds it in a column of this type. Throws if digits would be lost. */
  public static @Nullable Object convert(@Nullable Object value, FieldType type) {
    if (value == null) {
      return null;
    }
    return switch (type.getTypeName()) {
      case STRING -> value.toString();
      case BOOLEAN -> (Boolean) value;
      case INT32 -> value instanceof Integer ? value : decimal(value).intValueExact();
      case INT64 -> value instanceof Long ? value : decimal(value).longValueExact();
      case DOUBLE -> ((Number) value).doubleValue();
      case DECIMAL -> decimal(value);
      case DATETIME ->
          new org.joda.time.Instant(value instanceof Instant time ? time.toEpochMilli() : value);
      case ARRAY, ITERABLE -> {
        List<@Nullable Object> list = new ArrayList<>();
        items(value).forEach(item -> list.add(convert(item, Types.itemOf(type))));
        yield list;
      }
      default -> value;
    };
  }

  /** Orders two numbers of any types, or two other values of one type. */
  @SuppressWarnings("unchecked")
  public static int compare(Object left, Object right) {
    if (left.getClass() == right.getClass() || !(left instanceof Number a)) {
      return ((Comparable<Object>) left).compareTo(right);
    }
    double x = a.doubleValue();
    double y = ((Number) right).doubleValue();
    // Doubles that differ settle it; only a tie needs every digit.
    return x != y || !Double.isFinite(x)
        ? Double.compare(x, y)
        : decimal(a).compareTo(decimal(right));
  }

  /** A number, or its text, as the decimal that it prints as. */
  public static BigDecimal decimal(Object number) {
    if (number instanceof Long || number instanceof Integer) {
      return BigDecimal.valueOf(((Number) number).longValue());
    }
    return number instanceof BigDecimal decimal ? decimal : new BigDecimal(number.toString());
  }

  /** The one decimal that stands for all numbers equal to this one. */
  public static @Nullable BigDecimal canonical(@Nullable Object number) {
    if (number == null) {
      return null;
    }
    BigDecimal stripped = decimal(number).stripTrailingZeros();
    return stripped.scale() < 0 ? stripped.setScale(0) : stripped;
  }

  private static Iterable<?> items(Object listOrArray) {
    return listOrArray instanceof Iterable<?> items
        ? items
        : IntStream.range(0, Array.getLength(listOrArray))
            .mapToObj(index -> Array.get(listOrArray, index))
            .toList();
  }
}
