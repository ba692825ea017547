package dev.tidemark.io.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the fields of one delimited record, without copying them.
 *
 * <p>A quote opens a field only at its start, padding aside; anywhere else it is text. That rule
 * gives every sequence of bytes exactly one reading, which {@link CsvAligner} relies on.
 */
final class CsvScanner {
  private static final long QUOTES = ByteWindow.repeated('"');

  final byte delimiter;

  /** The results of the last scan that returned true. */
  int count;

  /** Where the record's text ends, and where the next record starts. */
  int end;

  int next;

  /** The number of lines that the record covers. */
  int lines;

  boolean mayBeNonAscii;
  @Nullable String fault;

  private final ByteWindow in;
  private final long delimiters;

  /** Field {@code i} lies between {@code marks[i]} and {@code marks[i + 1]}, both excluded. */
  private int[] marks = new int[32];

  /** The content of the field last {@linkplain #select selected}. */
  byte[] bytes = {};

  int from;
  int to;
  boolean quoted;
  private byte[] unescaped = {};

  CsvScanner(ByteWindow in, char delimiter) {
    this.in = in;
    this.delimiter = (byte) delimiter;
    this.delimiters = ByteWindow.repeated(delimiter);
  }

  /** Scans the record at {@code start}. False if its end is not at hand. */
  boolean scan(int start) {
    return scan(start, false);
  }

  /** As {@link #scan(int)}, but {@code start} may be taken to be inside a quoted field. */
  boolean scan(int start, boolean insideQuotes) {
    byte[] b = in.bytes;
    lines = 1;
    fault = null;
    mayBeNonAscii = false;
    count = 0;
    marks[0] = start - 1;
    int at = markDelimiters(insideQuotes ? skipQuoted(start) : start);
    while (b[at] != '\n' && b[at] != '\r') {
      int field = marks[count] + 1;
      boolean opens = b[at] == '"' && dropPadding(b, field, at) == field;
      at = markDelimiters(opens ? skipQuoted(at + 1) : at + 1);
    }
    marks[++count] = at;
    end = at;
    next = in.nextLine(at);
    return next >= 0;
  }

  /** Marks the delimiters up to a byte that may be a quote or a line end, and returns its place. */
  private int markDelimiters(int start) {
    byte[] b = in.bytes;
    int[] found = marks;
    int fields = count;
    long seen = 0;
    for (int at = start; ; at += Long.BYTES) {
      long word = ByteWindow.word(b, at);
      seen |= word;
      long cuts = ByteWindow.allMatches(word, delimiters);
      long stops = ByteWindow.quotesAndControls(word) & ~cuts;
      cuts &= (stops - 1) & ~stops;
      if (fields + Long.BYTES + 1 >= found.length) {
        marks = Arrays.copyOf(found, 2 * found.length);
        found = marks;
      }
      // Two marks are written even if there are fewer: a branch here could not be predicted.
      int mark = fields;
      fields += Long.bitCount(cuts);
      do {
        found[++mark] = at + ByteWindow.firstByte(cuts);
        cuts &= cuts - 1;
        found[++mark] = at + ByteWindow.firstByte(cuts);
        cuts &= cuts - 1;
      } while (cuts != 0);
      if (stops != 0) {
        count = fields;
        mayBeNonAscii |= (seen & ByteWindow.HIGH_BITS) != 0;
        return at + ByteWindow.firstByte(stops);
      }
    }
  }

  private int skipQuoted(int start) {
    byte[] b = in.bytes;
    int at = start;
    while (at < in.limit) {
      long word = ByteWindow.word(b, at);
      mayBeNonAscii |= (word & ByteWindow.HIGH_BITS) != 0;
      long mask = ByteWindow.matches(word, QUOTES) | ByteWindow.lineEnds(word);
      if (mask == 0) {
        at += Long.BYTES;
        continue;
      }
      at += ByteWindow.firstByte(mask);
      if (b[at] != '"') {
        lines += at < in.limit && in.endsLine(at) ? 1 : 0;
        at++;
      } else if (b[at + 1] == '"') {
        at += 2;
      } else {
        at = skipSpace(at + 1);
        if (b[at] != delimiter && b[at] != '\n' && b[at] != '\r') {
          fault = "text follows a closing quote; a quote inside a quoted field is written twice";
        }
        return at;
      }
    }
    fault = "a quote is never closed";
    return in.limit;
  }

  private int skipSpace(int start) {
    int at = start;
    while (in.bytes[at] != delimiter && isPadding(in.bytes[at])) {
      at++;
    }
    return at;
  }

  /** Points {@code bytes}, {@code from} and {@code to} at a field, without padding or quotes. */
  void select(int field) {
    bytes = in.bytes;
    from = skipPadding(bytes, marks[field] + 1, marks[field + 1]);
    to = dropPadding(bytes, from, marks[field + 1]);
    quoted = to - from >= 2 && bytes[from] == '"';
    if (quoted) {
      from++;
      to--;
      for (int at = from; at < to; at++) {
        if (bytes[at] == '"') {
          unescape();
          return;
        }
      }
    }
  }

  private void unescape() {
    if (unescaped.length < to - from + Long.BYTES) {
      unescaped = new byte[2 * (to - from) + Long.BYTES];
    }
    int length = 0;
    for (int at = from; at < to; at += bytes[at] == '"' ? 2 : 1) {
      unescaped[length++] = bytes[at];
    }
    bytes = unescaped;
    from = 0;
    to = length;
  }

  /** Whether the fields from {@code first} on hold nothing, not even quotes. */
  boolean isBlankFrom(int first) {
    for (int field = first; field < count; field++) {
      if (skipPadding(in.bytes, marks[field] + 1, marks[field + 1]) < marks[field + 1]) {
        return false;
      }
    }
    return true;
  }

  List<String> texts() {
    List<String> texts = new ArrayList<>(count);
    for (int field = 0; field < count; field++) {
      select(field);
      texts.add(new String(bytes, from, to - from, UTF_8).strip());
    }
    return texts;
  }

  static int skipPadding(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && isPadding(bytes[at])) {
      at++;
    }
    return at;
  }

  static int dropPadding(byte[] bytes, int from, int to) {
    int at = to;
    while (at > from && isPadding(bytes[at - 1])) {
      at--;
    }
    return at;
  }

  private static boolean isPadding(byte b) {
    return b == ' ' || b == '\t';
  }
}
