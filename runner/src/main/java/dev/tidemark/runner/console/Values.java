package dev.tidemark.runner.console;

import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.beam.sdk.transforms.join.RawUnionValue;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.TimestampedValue;
import org.joda.time.ReadableInstant;
import org.jspecify.annotations.Nullable;

/** A pipeline's keys and values as text of bounded length, whatever their size or depth. */
public final class Values {
  private static final int MAX_LENGTH = 1000;

  private final StringBuilder text = new StringBuilder();

  private Values() {}

  /** A key as the views show it, or null if the step has no keys. */
  public static @Nullable String key(@Nullable Object key) {
    List<String> parts = keyParts(key);
    return switch (parts.size()) {
      case 0 -> null;
      case 1 -> parts.get(0);
      default -> "{" + String.join(", ", parts) + "}";
    };
  }

  /** The text of each column of a key. */
  static List<String> keyParts(@Nullable Object key) {
    if (key == null) {
      return List.of();
    }
    if (key instanceof String || key instanceof Long || key instanceof Integer) {
      return List.of(key.toString());
    }
    Map<String, @Nullable Object> columns = Columns.named(key);
    Collection<?> parts =
        columns != null ? columns.values() : key instanceof List<?> list ? list : List.of(key);
    return parts.stream().map(Values::text).toList();
  }

  /** What a window holds or wrote: {@code {1}}, {@code {2, 7.5}} or {@code [a, b]}. */
  static String content(@Nullable Object value) {
    String text = text(value);
    boolean bracketed =
        !(value instanceof String) && (text.startsWith("{") || text.startsWith("["));
    return bracketed ? text : "{" + text + "}";
  }

  /** A row that stands outside a table, so with the names of its columns. */
  static String labelled(@Nullable Object row) {
    Map<String, @Nullable Object> columns = Columns.named(row);
    return text(columns == null ? row : columns);
  }

  static String text(@Nullable Object value) {
    Values out = new Values();
    try {
      out.append(value);
    } catch (RuntimeException e) {
      // Looking at a job must not fail it.
      out.text.append("<cannot be shown: ").append(e).append('>');
    }
    return out.isFull()
        ? out.text.substring(0, out.text.offsetByCodePoints(MAX_LENGTH, -1)) + "..."
        : out.text.toString();
  }

  private boolean isFull() {
    return text.length() > MAX_LENGTH;
  }

  private void append(@Nullable Object value) {
    if (isFull()) {
      return;
    }
    if (value instanceof BigDecimal number && Math.abs(number.scale()) < MAX_LENGTH) {
      text.append(number.toPlainString());
    } else if (value instanceof ReadableInstant time) {
      text.append(Times.text(time.toInstant()));
    } else if (value instanceof byte[] bytes) {
      text.append("0x")
          .append(HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, MAX_LENGTH)));
    } else if (value instanceof KV<?, ?> pair) {
      appendPair("{", pair.getKey(), ", ", pair.getValue(), "}");
    } else if (value instanceof Map.Entry<?, ?> entry) {
      appendPair("", entry.getKey(), ": ", entry.getValue(), "");
    } else if (value instanceof RawUnionValue joined) {
      appendPair("#", joined.getUnionTag(), " ", joined.getValue(), "");
    } else if (value instanceof TimestampedValue<?> timed) {
      appendPair("", timed.getValue(), " at ", timed.getTimestamp(), "");
    } else if (value instanceof Map<?, ?> map) {
      appendAll('{', map.entrySet().iterator(), '}');
    } else if (value instanceof Iterable<?> rows && !(value instanceof Path)) {
      appendAll('[', rows.iterator(), ']');
    } else if (value != null && value.getClass().isArray()) {
      IntStream indexes = IntStream.range(0, Array.getLength(value));
      appendAll('[', indexes.mapToObj(i -> Array.get(value, i)).iterator(), ']');
    } else {
      Map<String, @Nullable Object> columns = Columns.named(value);
      if (columns == null) {
        text.append(value);
      } else {
        appendAll('{', columns.values().iterator(), '}');
      }
    }
  }

  private void appendPair(
      String open, @Nullable Object left, String between, @Nullable Object right, String close) {
    text.append(open);
    append(left);
    text.append(between);
    append(right);
    text.append(close);
  }

  private void appendAll(char open, Iterator<?> items, char close) {
    text.append(open);
    for (boolean first = true; !isFull() && items.hasNext(); first = false) {
      text.append(first ? "" : ", ");
      append(items.next());
    }
    text.append(close);
  }
}
