package dev.tidemark.io.parse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.List;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.schemas.Schema.TypeName;
import org.jspecify.annotations.Nullable;

/** The narrowest type that holds every value of a column so far without damaging one. */
final class TypeGuess {
  private static final int LONGEST_NUMBER = 400;

  private final RowFormat format;
  private final TimeParser times;
  private final NumberParser numbers;
  private @Nullable TypeGuess items;
  private @Nullable TypeName type;

  TypeGuess(RowFormat format, DecimalMark mark) {
    this.format = format;
    this.times = new TimeParser(format, List.of());
    this.numbers = new NumberParser(mark);
  }

  void add(byte[] bytes, int from, int to, RowDecoder.Token token) {
    if (type != TypeName.STRING && from < to) {
      widen(typeOf(bytes, from, to, token));
    }
  }

  /** Takes in what another guess has seen. */
  void merge(TypeGuess other) {
    if (other.type != null) {
      widen(other.type);
    }
    if (items == null) {
      items = other.items;
    } else if (other.items != null) {
      items.merge(other.items);
    }
  }

  private void widen(TypeName own) {
    if (type == null || type == own) {
      type = own;
    } else {
      type = type.isNumericType() && own.isNumericType() ? TypeName.DECIMAL : TypeName.STRING;
    }
  }

  FieldType type() {
    if (type == TypeName.ARRAY) {
      return FieldType.array(requireNonNull(items).type().withNullable(true));
    }
    return FieldType.of(type == null ? TypeName.STRING : type);
  }

  private TypeName typeOf(byte[] bytes, int from, int to, RowDecoder.Token token) {
    if (token == RowDecoder.Token.ARRAY) {
      TypeGuess guess = items == null ? new TypeGuess(format, DecimalMark.POINT) : items;
      items = guess;
      JsonArrays.visit(
          bytes, from, to, (name, item, start, end, kind) -> guess.add(item, start, end, kind));
      return TypeName.ARRAY;
    }
    if (token == RowDecoder.Token.BOOLEAN) {
      return TypeName.BOOLEAN;
    }
    if (isTime(bytes, from, to)) {
      return TypeName.DATETIME;
    }
    if (token == RowDecoder.Token.STRING) {
      return TypeName.STRING;
    }
    if (bytes[from] > '9') {
      String text = new String(bytes, from, to - from, UTF_8);
      return text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")
          ? TypeName.BOOLEAN
          : TypeName.STRING;
    }
    return numberType(bytes, from, to, token == RowDecoder.Token.NUMBER);
  }

  /** A date alone is not an instant, and Beam's timestamps would lose microseconds. */
  private boolean isTime(byte[] bytes, int from, int to) {
    if (format.timeFormat != null
        || to - from <= 10
        || times.iso(bytes, from, to) == TimeParser.NONE) {
      return false;
    }
    if (to - from > 23 && (bytes[from + 19] == '.' || bytes[from + 19] == ',')) {
      for (int at = from + 20; at < to && bytes[at] >= '0' && bytes[at] <= '9'; at++) {
        if (at >= from + 23 && bytes[at] != '0') {
          return false;
        }
      }
    }
    return true;
  }

  /** Codes that only look like numbers stay text: 007, +4930123, 12e45 and 20-digit ids. */
  private TypeName numberType(byte[] bytes, int from, int to, boolean json) {
    int first = bytes[from] == '-' ? from + 1 : from;
    int digitsEnd = first;
    while (digitsEnd < to && bytes[digitsEnd] >= '0' && bytes[digitsEnd] <= '9') {
      digitsEnd++;
    }
    boolean whole = digitsEnd == to;
    boolean code =
        first == to
            || (digitsEnd - first > 1 && bytes[first] == '0')
            || bytes[to - 1] < '0'
            || (!whole
                && !json
                && bytes[digitsEnd] != '.'
                && bytes[digitsEnd] != ','
                && !isSmallPower(bytes, digitsEnd, to));
    if (code || to - from > LONGEST_NUMBER) {
      return TypeName.STRING;
    }
    if (whole) {
      boolean fits =
          to - first < 19
              || new BigInteger(new String(bytes, from, to - from, UTF_8)).bitLength() < Long.SIZE;
      return fits ? TypeName.INT64 : json ? TypeName.DECIMAL : TypeName.STRING;
    }
    try {
      (json ? Converters.JSON_NUMBERS : numbers).parse(bytes, from, to);
      return TypeName.DECIMAL;
    } catch (BadValue notANumber) {
      return TypeName.STRING;
    }
  }

  /** Whether an exponent with a sign follows, as in 1e-05. */
  private static boolean isSmallPower(byte[] bytes, int at, int to) {
    return at + 1 < to
        && (bytes[at] | ' ') == 'e'
        && (bytes[at + 1] == '-' || bytes[at + 1] == '+');
  }
}
