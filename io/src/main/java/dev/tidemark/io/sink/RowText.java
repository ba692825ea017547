package dev.tidemark.io.sink;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.values.Row;
import org.joda.time.ReadableInstant;
import org.jspecify.annotations.Nullable;

/** Rows as lines of text, without the line end. */
public final class RowText {
  private static final int CACHED_TIMES = 64;

  private final ZoneId zone;
  private final StringBuilder line = new StringBuilder();

  /** Many results in a row have the same window. */
  private final long[] cachedMillis = new long[CACHED_TIMES];

  private final @Nullable String[] cachedTimes = new String[CACHED_TIMES];

  RowText(ZoneId zone) {
    this.zone = zone;
  }

  /** The row as a JSON object. Times are ISO-8601, with the zone's offset. */
  public static String json(Row row, ZoneId zone) {
    return new RowText(zone).format(row, OutputFormat.JSONL);
  }

  /** The row as CSV. Text that a spreadsheet would run as a formula gets an apostrophe in front. */
  public static String csv(Row row, ZoneId zone) {
    return new RowText(zone).format(row, OutputFormat.CSV);
  }

  /**
   * The row in a format. For a table that is its cells, between tabs, for {@link Table} to align.
   */
  String format(Row row, OutputFormat format) {
    if (format == OutputFormat.JSONL) {
      line.setLength(0);
      appendJson(line, row);
      return line.toString();
    }
    return cells(row.getValues(), format);
  }

  String cells(List<? extends @Nullable Object> values, OutputFormat format) {
    line.setLength(0);
    for (int i = 0; i < values.size(); i++) {
      Object value = values.get(i);
      if (i > 0) {
        line.append(format == OutputFormat.CSV ? ',' : '\t');
      }
      if (value != null) {
        String text = text(value);
        switch (format) {
          case CSV -> appendCsv(value instanceof String && isFormula(text) ? "'" + text : text);
          case TABLE -> Table.appendCell(line, text);
          default -> line.append(text);
        }
      }
    }
    // A blank line is not a row.
    return format == OutputFormat.CSV && line.isEmpty() ? "\"\"" : line.toString();
  }

  private String text(Object value) {
    if (value instanceof String text) {
      return text;
    }
    if (value instanceof BigDecimal number) {
      return number.toPlainString();
    }
    if (value instanceof ReadableInstant time) {
      return time(time.getMillis());
    }
    if (value instanceof byte[] bytes) {
      return java.util.Base64.getEncoder().encodeToString(bytes);
    }
    if (value instanceof Row || value instanceof Iterable || value instanceof Map) {
      StringBuilder nested = new StringBuilder();
      appendJson(nested, value);
      return nested.toString();
    }
    return value.toString();
  }

  private String time(long millis) {
    int slot = (int) ((millis * 0x9E3779B97F4A7C15L) >>> 58);
    String text = cachedTimes[slot];
    if (text == null || cachedMillis[slot] != millis) {
      OffsetDateTime time = OffsetDateTime.ofInstant(java.time.Instant.ofEpochMilli(millis), zone);
      text =
          time.getOffset().getTotalSeconds() == 0
              ? time.toInstant().toString()
              : DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time);
      cachedTimes[slot] = text;
      cachedMillis[slot] = millis;
    }
    return text;
  }

  private static boolean isFormula(String text) {
    String start = text.stripLeading();
    if (text.startsWith("\t") || text.startsWith("\r")) {
      return true;
    }
    return start.length() > 1 && "=+-@".indexOf(start.charAt(0)) >= 0 && !SortKey.isNumber(start);
  }

  /** Semicolons and tabs are quoted too: a spreadsheet may cut at them, and start a formula. */
  private void appendCsv(String text) {
    boolean quote = text.startsWith(" ") || text.endsWith(" ");
    for (int i = 0; i < text.length() && !quote; i++) {
      char c = text.charAt(i);
      quote = c == ',' || c == '"' || c == '\n' || c == '\r' || c == '\t' || c == ';';
    }
    if (quote) {
      line.append('"').append(text.replace("\"", "\"\"")).append('"');
    } else {
      line.append(text);
    }
  }

  private void appendJson(StringBuilder json, @Nullable Object value) {
    if (value instanceof Row row) {
      json.append('{');
      for (int i = 0; i < row.getFieldCount(); i++) {
        appendMember(json, i == 0, row.getSchema().nameOf(i), row.getValue(i));
      }
      json.append('}');
    } else if (value instanceof Map<?, ?> map) {
      int empty = json.append('{').length();
      map.forEach((key, item) -> appendMember(json, json.length() == empty, text(key), item));
      json.append('}');
    } else if (value instanceof Iterable<?> items) {
      int empty = json.append('[').length();
      items.forEach(item -> appendJson(json.append(json.length() == empty ? "" : ","), item));
      json.append(']');
    } else if (value == null) {
      json.append("null");
    } else if (value instanceof Boolean
        || value instanceof BigDecimal
        || (value instanceof Number number && Double.isFinite(number.doubleValue()))) {
      json.append(text(value));
    } else {
      JsonStringEncoder.getInstance().quoteAsString(text(value), json.append('"'));
      json.append('"');
    }
  }

  private void appendMember(
      StringBuilder json, boolean first, String name, @Nullable Object value) {
    appendJson(json.append(first ? "" : ","), name);
    appendJson(json.append(':'), value);
  }
}
