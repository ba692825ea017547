package dev.tidemark.io.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.util.Locale;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.schemas.Schema.TypeName;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/** Turns cells into the values that Beam Rows hold. */
final class Converters {
  static final NumberParser JSON_NUMBERS = new NumberParser(DecimalMark.POINT);

  /** Converts one column's cells. It may keep a cache, so each decoder has its own. */
  interface Converter {
    /** The value, or null for an empty cell. It throws {@link BadValue} for a bad one. */
    @Nullable Object convert(byte[] bytes, int from, int to, RowDecoder.Token token);
  }

  private Converters() {}

  static void checkSupported(Schema.Field field) {
    FieldType item = field.getType().getCollectionElementType();
    switch ((item == null ? field.getType() : item).getTypeName()) {
      case STRING, INT32, INT64, DOUBLE, DECIMAL, BOOLEAN, DATETIME -> {}
      default ->
          throw new IllegalArgumentException(
              "column "
                  + field.getName()
                  + " is "
                  + field.getType()
                  + ": use STRING, INT32, INT64, DOUBLE, DECIMAL, BOOLEAN or DATETIME, or an array of one");
    }
  }

  static Converter of(Schema.Field field, RowFormat format, Sample sample) {
    String name = field.getName();
    FieldType item = field.getType().getCollectionElementType();
    if (item != null) {
      return new JsonArrays(
          of(
              field.withType(item),
              format,
              new Sample(format.decimalMark, DecimalMark.PROBABLY_POINT)));
    }
    TypeName type = field.getType().getTypeName();
    if (type == TypeName.STRING) {
      boolean compared =
          format.columns != null
              && format.columns.stream()
                  .anyMatch(
                      column -> column.need() == Column.Need.TEXT && column.name().equals(name));
      return new TextCache(compared);
    }
    if (type == TypeName.DATETIME) {
      return new Typed(type, JSON_NUMBERS, new TimeParser(format, sample.cells(name)));
    }
    return new Typed(type, new NumberParser(sample.mark(name)), null);
  }

  /** Everything but text. Padding does not count, and a cell of nothing else is empty. */
  private record Typed(TypeName type, NumberParser numbers, @Nullable TimeParser times)
      implements Converter {
    @Override
    public @Nullable Object convert(byte[] bytes, int start, int end, RowDecoder.Token token) {
      int from = CsvScanner.skipPadding(bytes, start, end);
      int to = CsvScanner.dropPadding(bytes, from, end);
      if (from == to) {
        return null;
      }
      if (times != null) {
        return Instant.ofEpochMilli(times.parse(bytes, from, to));
      }
      if (type == TypeName.BOOLEAN) {
        return truth(new String(bytes, from, to - from, UTF_8));
      }
      BigDecimal number =
          (token == RowDecoder.Token.NUMBER ? JSON_NUMBERS : numbers).parse(bytes, from, to);
      return type == TypeName.DECIMAL ? number : narrow(number);
    }

    private Object narrow(BigDecimal number) {
      if (type == TypeName.DOUBLE) {
        double value = number.doubleValue();
        if (Double.isInfinite(value)) {
          throw new BadValue("is too large for a double");
        }
        return value;
      }
      try {
        return type == TypeName.INT64
            ? (Object) number.longValueExact()
            : (Object) number.intValueExact();
      } catch (ArithmeticException e) {
        throw new BadValue(
            "is not a whole number that fits " + (type == TypeName.INT64 ? "a long" : "an int"));
      }
    }

    private static Boolean truth(String text) {
      return switch (text.toLowerCase(Locale.ROOT)) {
        case "true", "t", "yes", "y", "1" -> true;
        case "false", "f", "no", "n", "0" -> false;
        default -> throw new BadValue("is not true or false");
      };
    }
  }
}
