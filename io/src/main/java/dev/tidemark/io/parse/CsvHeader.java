package dev.tidemark.io.parse;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.beam.sdk.schemas.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The delimiter and the column names of delimited text, found from its first lines.
 *
 * @param text the header line, or null if the names come from a schema
 * @param next where the records start in the window
 * @param lines how many lines come before that
 */
record CsvHeader(char delimiter, List<String> names, @Nullable String text, int next, int lines) {
  private static final String USUAL_DELIMITERS = ",;\t|";
  private static final int ROWS_SEARCHED = 40;

  /** A line that is not blank, as one delimiter cuts it. */
  private record Line(
      List<String> cells, int start, int end, int next, int lines, boolean afterBlank) {
    long filled() {
      return cells.stream().filter(cell -> !cell.isEmpty()).count();
    }
  }

  /** The first lines as one delimiter cuts them, with the width that most of them have. */
  private record Reading(char delimiter, List<Line> lines, int width, int agreeing) {}

  /**
   * The header that holds every wanted name if there is one, else the likeliest header. Null if
   * there is no whole line at hand.
   */
  static @Nullable CsvHeader find(ByteWindow in, @Nullable Character given, List<String> wanted) {
    List<Reading> readings = readings(in, given);
    if (!wanted.isEmpty()) {
      for (Reading reading : readings) {
        Line best = null;
        for (Line line : reading.lines) {
          if (missing(wanted, line.cells) == null) {
            best = best == null || line.cells.size() == reading.width ? line : best;
            if (best.cells.size() == reading.width || isHeader(reading, best)) {
              break;
            }
          }
        }
        if (best != null) {
          return of(in, reading, best);
        }
      }
    }
    if (readings.isEmpty()) {
      return null;
    }
    Reading reading = readings.get(0);
    Line first = reading.lines.get(0);
    return of(
        in,
        reading,
        reading.lines.stream().filter(line -> isHeader(reading, line)).findFirst().orElse(first));
  }

  /** Columns named by a schema, with the records starting at the window's position. */
  static @Nullable CsvHeader declared(ByteWindow in, @Nullable Character given, Schema schema) {
    List<Reading> readings = readings(in, given);
    if (readings.isEmpty()) {
      return null;
    }
    Reading fitting =
        readings.stream()
            .filter(r -> r.width == schema.getFieldCount())
            .findFirst()
            .orElse(readings.get(0));
    return new CsvHeader(fitting.delimiter, schema.getFieldNames(), null, in.position, 0);
  }

  static String unnamed(int column) {
    return "column" + (column + 1);
  }

  /** The first of {@code wanted} that is not among {@code names}, or null. */
  static @Nullable String missing(List<String> wanted, List<String> names) {
    for (String name : wanted) {
      if (Names.find(name, names).length == 0
          && IntStream.range(0, names.size())
              .noneMatch(i -> names.get(i).isEmpty() && unnamed(i).equals(name))) {
        return name;
      }
    }
    return null;
  }

  /** Titles fill few cells, and notes of another width stand above a blank line. */
  private static boolean isHeader(Reading reading, Line line) {
    if (line.filled() * 2 < reading.width
        || (line.filled() == 1
            && line.cells.get(0).length() > 0
            && reading.width > 1
            && isAboveWiderLine(reading, line))) {
      return false;
    }
    if (line.cells.size() == reading.width) {
      return true;
    }
    return reading.lines.stream()
        .filter(l -> l.cells.size() == reading.width)
        .findFirst()
        .map(l -> !l.afterBlank || l.start < line.start)
        .orElse(true);
  }

  private static boolean isAboveWiderLine(Reading reading, Line line) {
    return reading.lines.stream().anyMatch(other -> other.start > line.start && other.filled() > 1);
  }

  private static CsvHeader of(ByteWindow in, Reading reading, Line line) {
    return new CsvHeader(
        reading.delimiter, line.cells, in.text(line.start, line.end), line.next, line.lines);
  }

  /**
   * The readings that found a line, best first: the one on which most lines agree, then the widest.
   */
  private static List<Reading> readings(ByteWindow in, @Nullable Character given) {
    List<Reading> readings = new ArrayList<>();
    String delimiters = given == null ? USUAL_DELIMITERS : given.toString();
    for (int i = 0; i < delimiters.length(); i++) {
      Reading reading = read(in, delimiters.charAt(i));
      if (!reading.lines.isEmpty()) {
        readings.add(reading);
      }
    }
    readings.sort(
        Comparator.comparingInt(Reading::agreeing).thenComparingInt(Reading::width).reversed());
    return readings;
  }

  private static Reading read(ByteWindow in, char delimiter) {
    CsvScanner scanner = new CsvScanner(in, delimiter);
    List<Line> lines = new ArrayList<>();
    Map<Integer, Integer> widths = new HashMap<>();
    int width = 0;
    int lineCount = 0;
    boolean afterBlank = false;
    for (int at = in.position;
        at < in.limit && lines.size() < ROWS_SEARCHED && scanner.scan(at);
        at = scanner.next) {
      lineCount += scanner.lines;
      boolean blank = scanner.isBlankFrom(0);
      if (!blank) {
        lines.add(new Line(scanner.texts(), at, scanner.end, scanner.next, lineCount, afterBlank));
        int seen = widths.merge(scanner.count, 1, Integer::sum);
        int most = widths.getOrDefault(width, 0);
        width = seen > most || (seen == most && scanner.count > width) ? scanner.count : width;
      }
      afterBlank = blank;
    }
    return new Reading(delimiter, lines, width, width > 1 ? widths.getOrDefault(width, 0) : 0);
  }
}
