package dev.tidemark.io.parse;

import java.io.IOException;

/**
 * Finds a record's start in the middle of a delimited file, exactly, without reading from the top.
 *
 * <p>A line either starts a record or continues a quoted field. From a line some way back, both
 * readings are followed up to the wanted offset. Any ordinary quoted field makes them agree, and
 * where there are no quotes the second runs into the size limit, which no readable file does. If
 * neither happens, the search starts further back, at worst from the first record.
 */
final class CsvAligner {
  private static final long IMPOSSIBLE = -1;
  private static final long FIRST_LOOK_BACK = 1 << 12;

  private final ByteWindow in;
  private final CsvScanner scanner;

  CsvAligner(ByteWindow in, CsvScanner scanner) {
    this.in = in;
    this.scanner = scanner;
  }

  /** Moves from the file's first record to the first that starts at or after {@code offset}. */
  void align(long offset) throws IOException {
    long firstRecord = in.offset();
    long found = IMPOSSIBLE;
    for (long back = Math.min(FIRST_LOOK_BACK, (offset - firstRecord + 3) / 4);
        found == IMPOSSIBLE && offset - back > firstRecord;
        back *= 4) {
      in.seek(offset - back);
      in.skipLine();
      long line = in.offset();
      long ifQuoted = mayBeQuoted(line) ? follow(line, true, offset) : IMPOSSIBLE;
      long ifNot = follow(line, false, offset);
      if (ifQuoted == IMPOSSIBLE || ifQuoted == ifNot) {
        found = ifNot;
      }
    }
    if (found == IMPOSSIBLE) {
      found = follow(firstRecord, false, offset);
    }
    if (found != IMPOSSIBLE) {
      in.seek(found);
    } else {
      // The reader that owns the overlong record stops the job and names its line.
      in.position = in.limit;
      in.ended = true;
    }
  }

  /** Whether a quoted field that is open at {@code line} would end within the size limit. */
  private boolean mayBeQuoted(long line) throws IOException {
    long limit = line + ByteWindow.MAX_RECORD + 2;
    return in.skipTo('"', limit) || in.offset() < limit;
  }

  /**
   * The first record start at or after {@code offset}, on one reading of the line at {@code from}.
   */
  private long follow(long from, boolean insideQuotes, long offset) throws IOException {
    in.seek(from);
    boolean inside = insideQuotes;
    while ((inside || in.offset() < offset) && !(in.ended && in.available() == 0)) {
      if (scanner.scan(in.position, inside)) {
        in.position = scanner.next;
        inside = false;
      } else if (in.available() > ByteWindow.MAX_RECORD + 1) {
        return IMPOSSIBLE;
      } else {
        in.fill();
      }
    }
    return in.offset();
  }
}
