package dev.tidemark.io.parse;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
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

  /**
   * The header that holds every wanted name if there is one, else the likeliest header. Null if
   * there is no whole line at hand.
   */
  static @Nullable CsvHeader find(ByteWindow in, @Nullable Character given, List<String> wanted) {
    List<FirstLines> readings = FirstLines.readings(in, given);
    if (readings.isEmpty()) {
      return null;
    }
    for (FirstLines reading : wanted.isEmpty() ? List.<FirstLines>of() : readings) {
      FirstLines.Line named = reading.header(line -> missing(wanted, names(line)) == null);
      if (named != null) {
        return of(in, reading, named);
      }
    }
    FirstLines best = readings.get(0);
    return of(in, best, requireNonNull(best.header(line -> true)));
  }

  /** Columns named by a schema, with the records starting at the window's position. */
  static @Nullable CsvHeader declared(ByteWindow in, @Nullable Character given, Schema schema) {
    List<FirstLines> readings = FirstLines.readings(in, given);
    if (readings.isEmpty()) {
      return null;
    }
    FirstLines fitting =
        readings.stream()
            .filter(r -> r.width() == schema.getFieldCount())
            .findFirst()
            .orElse(readings.get(0));
    return new CsvHeader(fitting.delimiter(), schema.getFieldNames(), null, in.position, 0);
  }

  /** The first of {@code wanted} that is not among {@code names}, or null. */
  static @Nullable String missing(List<String> wanted, List<String> names) {
    for (String name : wanted) {
      if (Names.find(name, names).length == 0) {
        return name;
      }
    }
    return null;
  }

  private static CsvHeader of(ByteWindow in, FirstLines reading, FirstLines.Line line) {
    return new CsvHeader(
        reading.delimiter(),
        names(line),
        in.text(line.start(), line.end()),
        line.next(),
        line.lines());
  }

  /**
   * A column with no name, such as an exported index, goes by its number; at the end it is none.
   */
  private static List<String> names(FirstLines.Line line) {
    List<String> names = new ArrayList<>(line.cells());
    while (names.size() > 1 && names.get(names.size() - 1).isEmpty()) {
      names.remove(names.size() - 1);
    }
    for (int i = 0; i < names.size(); i++) {
      if (names.get(i).isEmpty()) {
        names.set(i, "column" + (i + 1));
      }
    }
    return names;
  }
}
