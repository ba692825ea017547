package dev.tidemark.io.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.apache.beam.sdk.values.Row;
import org.joda.time.ReadableInstant;

/**
 * Turns the values of some columns into bytes that sort as the values do. Absent values come first.
 * Text that is a number sorts as one, so that 9 comes before 10, and before other text.
 */
final class SortKey {
  /** The size of a time's part of a key: a tag and eight bytes. */
  static final int TIME_BYTES = 1 + Long.BYTES;

  private static final byte ABSENT = 0;
  private static final byte NUMBER = 1;
  private static final byte TEXT = 2;

  private final int[] columns;
  private ByteBuffer key = ByteBuffer.allocate(256);

  SortKey(int[] columns) {
    this.columns = columns;
  }

  byte[] of(Row row) {
    key.clear();
    for (int column : columns) {
      Object value = row.getValue(column);
      if (value instanceof ReadableInstant time) {
        putLong(time.getMillis());
      } else if (value instanceof Long || value instanceof Integer) {
        putLong(((Number) value).longValue());
      } else {
        putText(value == null ? "" : value.toString());
      }
    }
    return Arrays.copyOf(key.array(), key.position());
  }

  /** The time at {@code at} in a key. */
  static long timeAt(byte[] key, int at) {
    return ByteBuffer.wrap(key).getLong(at + 1) ^ Long.MIN_VALUE;
  }

  static boolean isNumber(String text) {
    if (text.isEmpty() || text.charAt(0) > '9') {
      return false;
    }
    return isShortInteger(text) || Forms.NUMBER.matcher(text).matches();
  }

  private static boolean isShortInteger(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) < '0' || text.charAt(i) > '9') {
        return false;
      }
    }
    return text.length() < 19;
  }

  private void putLong(long value) {
    reserve(TIME_BYTES);
    key.put(NUMBER).putLong(value ^ Long.MIN_VALUE);
  }

  private void putText(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    reserve(TIME_BYTES + bytes.length + 1);
    if (isNumber(text)) {
      double number =
          isShortInteger(text) ? (double) Long.parseLong(text) : Double.parseDouble(text);
      long bits = Double.doubleToLongBits(number);
      putLong(bits < 0 ? bits ^ Long.MAX_VALUE : bits);
    } else {
      key.put(bytes.length == 0 ? ABSENT : TEXT);
    }
    // No byte of UTF-8 is 0xFF, so each can move up by one and leave zero to end the text.
    for (byte b : bytes) {
      key.put((byte) (b + 1));
    }
    key.put((byte) 0);
  }

  private void reserve(int bytes) {
    if (key.remaining() < bytes) {
      key = ByteBuffer.allocate(2 * (key.position() + bytes)).put(key.flip());
    }
  }

  private static final class Forms {
    static final Pattern NUMBER =
        Pattern.compile("[-+]?(\\d++(\\.\\d*+)?|\\.\\d++)([eE][-+]?\\d++)?");
  }
}
