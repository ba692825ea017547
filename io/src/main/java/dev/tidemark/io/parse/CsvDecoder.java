package dev.tidemark.io.parse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tidemark.io.InputException;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.beam.sdk.schemas.Schema;
import org.jspecify.annotations.Nullable;

/** Decodes delimited text. Only the fields of the plan are converted. */
final class CsvDecoder extends RowDecoder {
  /** On a live source a stray quote must not swallow the rows behind it for long. */
  private static final int MAX_LIVE_LINES = 20;

  private CsvScanner scanner;
  private List<String> names = List.of();

  /** For each field of the plan, its column. */
  private int[] columnOf = {};

  private @Nullable String header;
  private byte[] headerBytes = {};

  CsvDecoder(RowPlan plan, String source, ByteWindow in, Origin origin) {
    super(plan, source, in, origin);
    this.scanner = new CsvScanner(in, ',');
  }

  @Override
  boolean begin() {
    CsvHeader found = findHeader();
    if (found == null) {
      if (in.available() > ByteWindow.MAX_RECORD) {
        throw new InputException(source + ", line 1: " + ByteWindow.TOO_LONG);
      }
      if (in.ended) {
        in.position = in.limit;
      }
      return in.ended;
    }
    int position = in.position;
    long firstLine = in.line;
    use(found);
    in.position = found.next();
    in.line += found.lines();
    Sample sample = sample();
    if (sample.names().isEmpty()
        && !in.ended
        && in.lineEnd(in.position) == in.limit
        && in.available() <= ByteWindow.MAX_RECORD) {
      // The first row shows how times and numbers are written, so the header waits for it.
      in.position = position;
      in.line = firstLine;
      return false;
    }
    calibrate(sample);
    return true;
  }

  private @Nullable CsvHeader findHeader() {
    RowFormat format = plan.format;
    Character delimiter = format.delimiter;
    if (delimiter == null && format.formatOf(source) == InputFormat.TSV) {
      delimiter = '\t';
    }
    Schema declared = format.declared;
    if (!format.header) {
      return CsvHeader.declared(in, delimiter, requireNonNull(declared));
    }
    List<String> wanted = plan.names();
    CsvHeader found = CsvHeader.find(in, delimiter, wanted);
    if (found == null) {
      return null;
    }
    checkHeaderText(found);
    String missing = CsvHeader.missing(wanted, found.names());
    if (header != null && (missing != null || wanted.isEmpty())) {
      ByteWindow earlier = new ByteWindow(in.feed);
      earlier.load(header.getBytes(UTF_8));
      CsvHeader again = requireNonNull(CsvHeader.find(earlier, delimiter, wanted));
      return new CsvHeader(again.delimiter(), again.names(), header, in.position, 0);
    }
    if (missing == null) {
      return found;
    }
    boolean namesNone =
        wanted.stream().allMatch(name -> Names.find(name, found.names()).length == 0);
    if (origin == Origin.LIVE && declared != null && namesNone) {
      return CsvHeader.declared(in, delimiter, declared);
    }
    throw new InputException(
        Names.unknown(source, missing, found.names()) + advice(found, namesNone));
  }

  private void checkHeaderText(CsvHeader found) {
    try {
      in.checkUtf8(in.position, found.next());
    } catch (BadValue e) {
      throw new InputException(source + ", line " + found.lines() + ": " + e.reason);
    }
    if (found.text() != null && found.text().indexOf('\0') >= 0) {
      throw new InputException(source + ", line " + found.lines() + ": " + NOT_UTF8);
    }
  }

  private static String advice(CsvHeader found, boolean namesNone) {
    String first = found.names().get(0);
    if (first.startsWith("{") || first.startsWith("[")) {
      return ". If it is JSON, say so with --input-format jsonl";
    }
    if (found.names().size() == 1) {
      return ". If that is several columns, give the --delimiter";
    }
    return namesNone ? ". If that is not a header, give --no-header and a --schema" : "";
  }

  /** Reads records by these columns from now on. */
  void use(CsvHeader found) {
    scanner = new CsvScanner(in, found.delimiter());
    header = found.text();
    headerBytes =
        (header != null ? header : String.join(String.valueOf(found.delimiter()), found.names()))
            .getBytes(UTF_8);

    names = found.names();
    columnOf = plan.names().stream().mapToInt(name -> column(name, names)).toArray();
  }

  private int column(String name, List<String> among) {
    int[] at = Names.find(name, among);
    if (at.length == 0) {
      throw new InputException(Names.unknown(source, name, among));
    }
    if (at.length > 1) {
      throw new InputException(
          source
              + " has more than one column named '"
              + name
              + "': numbers "
              + (at[0] + 1)
              + " and "
              + (at[1] + 1));
    }
    return at[0];
  }

  @Override
  Frame frame() {
    boolean whole = scanner.scan(start);
    if (origin == Origin.LIVE
        && scanner.lines > 1
        && (whole ? scanner.fault != null : scanner.lines > MAX_LIVE_LINES + 1)) {
      scanner.fault = "a quote is never closed";
      return frameLine();
    }
    if (!whole) {
      return Frame.INCOMPLETE;
    }
    end = scanner.end;
    in.position = scanner.next;
    in.line += scanner.lines;
    return scanner.isBlankFrom(0) || (origin != Origin.FILE && isHeaderAgain())
        ? Frame.NOTHING
        : Frame.RECORD;
  }

  private boolean isHeaderAgain() {
    return Arrays.equals(in.bytes, start, end, headerBytes, 0, headerBytes.length);
  }

  @Override
  void read(@Nullable Object[] values) {
    checkShape();
    CsvScanner cells = scanner;
    for (int field = 0; field < columnOf.length; field++) {
      cells.select(columnOf[field]);
      values[field] =
          value(
              field,
              cells.bytes,
              cells.from,
              cells.to,
              cells.quoted ? Token.STRING : Token.UNTYPED);
    }
  }

  @Override
  void visit(CellVisitor visitor) {
    checkShape();
    for (int column = 0; column < names.size(); column++) {
      scanner.select(column);
      visitor.cell(names.get(column), scanner.bytes, scanner.from, scanner.to, Token.UNTYPED);
    }
  }

  private void checkShape() {
    if (scanner.fault != null) {
      throw new BadValue(scanner.fault);
    }
    if (scanner.mayBeNonAscii) {
      in.checkUtf8(start, end);
    }
    if (scanner.count < names.size()
        || (scanner.count > names.size() && !scanner.isBlankFrom(names.size()))) {
      throw new BadValue(
          "the row has "
              + scanner.count
              + (scanner.count == 1 ? " field" : " fields")
              + " but there are "
              + names.size()
              + " columns");
    }
  }

  @Override
  void align(long offset) throws IOException {
    new CsvAligner(in, scanner).align(offset);
  }

  @Override
  boolean recoversAtNextLine() {
    return origin == Origin.LIVE;
  }

  @Override
  DecimalMark usualMark() {
    return scanner.delimiter == ';' ? DecimalMark.UNKNOWN : DecimalMark.PROBABLY_POINT;
  }

  @Override
  List<String> columns() {
    return names;
  }

  @Override
  public @Nullable String header() {
    return header;
  }

  @Override
  public void assumeHeader(String header) {
    this.header = header.isEmpty() ? null : header;
  }
}
