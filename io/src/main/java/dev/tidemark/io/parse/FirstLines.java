package dev.tidemark.io.parse;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The first lines of delimited text that are not blank, as one delimiter cuts them.
 *
 * @param width the number of cells that most of them have
 * @param agreeing how many have that width, if it is more than one cell
 */
record FirstLines(char delimiter, List<FirstLines.Line> lines, int width, int agreeing) {
  private static final String USUAL_DELIMITERS = ",;\t|";
  private static final int SEARCHED = 40;

  /**
   * One of the lines, with its place in the window.
   *
   * @param filled how many cells are not empty
   * @param lines how many lines of the input it and those before it cover
   */
  record Line(
      List<String> cells,
      int filled,
      int start,
      int end,
      int next,
      int lines,
      boolean afterBlank) {}

  /** The readings that found a line, best first: where most lines agree, then the widest. */
  static List<FirstLines> readings(ByteWindow in, @Nullable Character given) {
    List<FirstLines> readings = new ArrayList<>();
    String delimiters = given == null ? USUAL_DELIMITERS : given.toString();
    for (int i = 0; i < delimiters.length(); i++) {
      FirstLines reading = read(in, delimiters.charAt(i));
      if (!reading.lines.isEmpty()) {
        readings.add(reading);
      }
    }
    readings.sort((a, b) -> a.agreeing != b.agreeing ? b.agreeing - a.agreeing : b.width - a.width);
    return readings;
  }

  private static FirstLines read(ByteWindow in, char delimiter) {
    CsvScanner scanner = new CsvScanner(in, delimiter);
    List<Line> lines = new ArrayList<>();
    Map<Integer, Integer> widths = new HashMap<>();
    int width = 0;
    int covered = 0;
    boolean afterBlank = false;
    for (int at = in.position;
        at < in.limit && lines.size() < SEARCHED && scanner.scan(at);
        at = scanner.next) {
      covered += scanner.lines;
      boolean blank = scanner.isBlankFrom(0);
      if (!blank) {
        List<String> cells = scanner.texts();
        int filled = cells.size() - Collections.frequency(cells, "");
        lines.add(new Line(cells, filled, at, scanner.end, scanner.next, covered, afterBlank));
        int seen = widths.getOrDefault(cells.size(), 0) + 1;
        widths.put(cells.size(), seen);
        int most = widths.getOrDefault(width, 0);
        width = seen > most || (seen == most && cells.size() > width) ? cells.size() : width;
      }
      afterBlank = blank;
    }
    return new FirstLines(delimiter, lines, width, width > 1 ? widths.getOrDefault(width, 0) : 0);
  }

  /**
   * The first fitting line that is neither a title nor a note, else the first fitting line. A line
   * directly under a full one is data, whatever it says.
   */
  @Nullable Line header(Predicate<Line> fits) {
    Line first = null;
    boolean inTable = false;
    for (Line line : lines) {
      inTable &= !line.afterBlank;
      if (!inTable && fits.test(line)) {
        if (!isTitle(line) && !isNote(line)) {
          return line;
        }
        first = first == null ? line : first;
      }
      inTable |= line.filled == width && width > 1;
    }
    return first;
  }

  /** A title fills one cell, or few of many. */
  private boolean isTitle(Line line) {
    if (line.filled == 1 && !line.cells.get(0).isEmpty()) {
      return width > 1 && lines.stream().anyMatch(other -> other.filled > 1);
    }
    return line.filled * 2 < width;
  }

  /** A note has not the table's width, and a blank line parts it from the table. */
  private boolean isNote(Line line) {
    if (line.cells.size() == width) {
      return false;
    }
    Line top =
        lines.stream().filter(other -> other.cells.size() == width).findFirst().orElseThrow();
    return top.afterBlank && top.start > line.start;
  }
}
