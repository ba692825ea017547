package dev.tidemark.io.sink;

import java.util.Arrays;
import java.util.stream.Collectors;
import org.apache.beam.sdk.schemas.Schema;

/** Lays out rows as a box of aligned columns. Every row is measured before any is drawn. */
final class Table {
  private final String header;
  private final int[] widths;
  private final boolean[] numeric;

  Table(Schema schema, String header) {
    this.header = header;
    this.widths = new int[schema.getFieldCount()];
    this.numeric = new boolean[widths.length];
    for (int i = 0; i < widths.length; i++) {
      numeric[i] = schema.getField(i).getType().getTypeName().isNumericType();
    }
    measure(header);
  }

  /** Appends a cell's text with its control characters escaped, so that it stays in its place. */
  static void appendCell(StringBuilder line, String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean reorders = (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
      if (c == '\n' || c == '\t' || c == '\r') {
        line.append(c == '\n' ? "\\n" : c == '\t' ? "\\t" : "\\r");
      } else if (Character.isISOControl(c) || reorders) {
        line.append(String.format("\\u%04x", (int) c));
      } else {
        line.append(c);
      }
    }
  }

  void measure(String cells) {
    String[] each = cells.split("\t", -1);
    for (int i = 0; i < widths.length; i++) {
      widths[i] = Math.max(widths[i], width(each[i]));
    }
  }

  String top() {
    return rule() + row(header) + rule();
  }

  String row(String cells) {
    String[] each = cells.split("\t", -1);
    StringBuilder row = new StringBuilder("|");
    for (int i = 0; i < widths.length; i++) {
      String padding = " ".repeat(widths[i] - width(each[i]));
      row.append(' ').append(numeric[i] ? padding + each[i] : each[i] + padding).append(" |");
    }
    return row.append('\n').toString();
  }

  String rule() {
    return Arrays.stream(widths)
        .mapToObj(width -> "-".repeat(width + 2))
        .collect(Collectors.joining("+", "+", "+\n"));
  }

  /** The columns that a terminal gives the text. */
  private static int width(String text) {
    return text.codePoints().map(Table::width).sum();
  }

  private static int width(int c) {
    if (c < 0x300) {
      return 1;
    }
    int type = Character.getType(c);
    if (type == Character.NON_SPACING_MARK
        || type == Character.ENCLOSING_MARK
        || type == Character.FORMAT) {
      return 0;
    }
    boolean wide =
        Character.isIdeographic(c)
            || (c >= 0x3000 && c <= 0x33FF) // kana and East Asian punctuation
            || (c >= 0xAC00 && c <= 0xD7A3) // hangul
            || (c >= 0xFF01 && c <= 0xFF60) // full-width forms
            || (c >= 0x1F300 && c <= 0x1FAFF); // emoji
    return wide ? 2 : 1;
  }
}
