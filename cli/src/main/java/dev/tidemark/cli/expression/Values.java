package dev.tidemark.cli.expression;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tidemark.io.sink.RowText;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.values.Row;
import org.joda.time.ReadableInstant;
import org.jspecify.annotations.Nullable;

/** Converts and compares the values of columns. */
public final class Values {
  private static final Schema ONE_CELL = Schema.builder().addStringField("v").build();

  private Values() {}

  /** A row as one line of JSON. */
  public static String show(Row row) {
    return RowText.json(row, ZoneOffset.UTC);
  }

  /** A value as sinks write it, except that bytes are taken for UTF-8 text. */
  public static String text(Object value) {
    if (value instanceof String text) {
      return text;
    }
    if (value instanceof byte[] bytes) {
      try {
        return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      } catch (CharacterCodingException e) {
        throw new IllegalArgumentException("the bytes are not UTF-8 text", e);
      }
    }
    if (value instanceof Row || value instanceof Iterable || value instanceof Map) {
      String cell = show(Row.withSchema(ONE_CELL).attachValues(List.of(value)));
      return cell.substring(cell.indexOf(':') + 1, cell.length() - 1);
    }
    return value instanceof BigDecimal decimal
        ? decimal.toPlainString()
        : String.valueOf(forJava(value));
  }

  /** A column's value as Java expressions see it: with {@code java.time} in place of Joda. */
  public static @Nullable Object forJava(@Nullable Object value) {
    if (value instanceof ReadableInstant time) {
      return Instant.ofEpochMilli(time.getMillis());
    }
    return value instanceof Iterable<?> items ? each(items, Values::forJava) : value;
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
      case STRING -> text(value);
      case BYTES -> value instanceof byte[] ? value : text(value).getBytes(UTF_8);
      case BOOLEAN -> value instanceof Boolean ? value : bool(value.toString());
      case INT32 -> value instanceof Integer ? value : decimal(value).intValueExact();
      case INT64 -> value instanceof Long ? value : decimal(value).longValueExact();
      case FLOAT -> number(value).floatValue();
      case DOUBLE -> number(value).doubleValue();
      case DECIMAL -> decimal(value);
      case DATETIME ->
          new org.joda.time.Instant(value instanceof Instant time ? time.toEpochMilli() : value);
      case ARRAY, ITERABLE -> each(items(value), item -> convert(item, Types.itemOf(type)));
      default -> value;
    };
  }

  /** Orders two numbers of any types, or two other values of one type. NaN is the greatest. */
  @SuppressWarnings("unchecked")
  public static int compare(Object left, Object right) {
    if (!(left instanceof Number a) || (left.getClass() == right.getClass() && !isFloating(left))) {
      return ((Comparable<Object>) left).compareTo(right);
    }
    double x = a.doubleValue();
    double y = ((Number) right).doubleValue();
    if (x != y || !Double.isFinite(x)) {
      return Double.compare(x, y);
    }
    // Only a tie needs every digit, and two doubles have no more. Nor does their zero have a sign.
    return left.getClass() == right.getClass() ? 0 : decimal(a).compareTo(decimal(right));
  }

  /** A number, or its text, as the decimal that it prints as. */
  public static BigDecimal decimal(Object number) {
    if (number instanceof Long || number instanceof Integer) {
      return BigDecimal.valueOf(((Number) number).longValue());
    }
    return number instanceof BigDecimal decimal ? decimal : new BigDecimal(number.toString());
  }

  /**
   * The one value of its type that stands for all those equal to this one, as 1.5 does for 1.50.
   */
  public static @Nullable Object canonical(@Nullable Object value) {
    if (value instanceof BigDecimal decimal) {
      BigDecimal stripped = decimal.stripTrailingZeros();
      return stripped.scale() < 0 ? stripped.setScale(0) : stripped;
    }
    if (value instanceof Double number && number == 0) {
      return 0.0;
    }
    if (value instanceof Float number && number == 0) {
      return 0.0f;
    }
    if (value instanceof Row row) {
      return Row.withSchema(row.getSchema()).attachValues(each(row.getValues(), Values::canonical));
    }
    return value instanceof Iterable<?> items ? each(items, Values::canonical) : value;
  }

  private static boolean isFloating(Object number) {
    return number instanceof Double || number instanceof Float;
  }

  private static Number number(Object numberOrText) {
    return numberOrText instanceof Number number ? number : decimal(numberOrText);
  }

  private static boolean bool(String text) {
    if (!text.matches("(?i)true|false")) {
      throw new IllegalArgumentException("'" + text + "' is neither true nor false");
    }
    return Boolean.parseBoolean(text);
  }

  private static List<@Nullable Object> each(
      Iterable<?> items, UnaryOperator<@Nullable Object> change) {
    List<@Nullable Object> changed = new ArrayList<>();
    items.forEach(item -> changed.add(change.apply(item)));
    return changed;
  }

  private static Iterable<?> items(Object listOrArray) {
    return listOrArray instanceof Iterable<?> items
        ? items
        : IntStream.range(0, Array.getLength(listOrArray))
            .mapToObj(index -> Array.get(listOrArray, index))
            .toList();
  }
}
