package dev.tidemark.io.parse;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Decodes JSON objects: one on each line, the items of an array, or one after another. */
final class JsonDecoder extends RowDecoder {
  private final JsonFields fields;

  /** Whether each line is a record. Otherwise records are found by their brackets. */
  private boolean byLine = true;

  private boolean inArray;

  JsonDecoder(RowPlan plan, String source, ByteWindow in, Origin origin) {
    super(plan, source, in, origin);
    this.fields = new JsonFields(this);
  }

  @Override
  boolean begin() {
    int first = skipSpace(in.position);
    int firstEnd = in.lineEnd(first);
    if (firstEnd == in.limit && !in.ended && in.available() <= ByteWindow.MAX_RECORD) {
      return false;
    }
    boolean saidLines = plan.format.formatOf(source) == InputFormat.JSONL;
    if (in.bytes[first] == '[' && !(saidLines && origin == Origin.LIVE)) {
      inArray = true;
      byLine = false;
      consume(first + 1);
    } else if (!saidLines || in.text(first, firstEnd).strip().equals("{")) {
      int objectEnd = valueEnd(first);
      byLine = objectEnd >= 0 && objectEnd <= firstEnd && skipSpace(objectEnd) >= firstEnd;
    }
    boolean open = inArray;
    Sample sample = sample();
    inArray = open;
    fields.prefer(sample.names());
    calibrate(sample);
    String absent = fields.firstUnseen(sample.names());
    if (origin == Origin.LIVE && absent != null) {
      LoggerFactory.getLogger(JsonDecoder.class)
          .warn("so far, {}", Names.unknown(source, absent, sample.names()));
    }
    return true;
  }

  @Override
  Frame frame() {
    if (byLine) {
      Frame frame = frameLine();
      return frame == Frame.RECORD && CsvScanner.skipPadding(in.bytes, start, end) == end
          ? Frame.NOTHING
          : frame;
    }
    byte first = in.bytes[start];
    if (isSpace(first) || first == ',' || first == (inArray ? ']' : '[')) {
      inArray ^= first == '[' || first == ']';
      consume(start + 1);
      return Frame.NOTHING;
    }
    end = valueEnd(start);
    if (end < 0) {
      if (!in.ended) {
        return Frame.INCOMPLETE;
      }
      end = in.limit;
    }
    consume(end);
    return Frame.RECORD;
  }

  /** Where the value at {@code from} ends, by its brackets and quotes alone, or -1. */
  private int valueEnd(int from) {
    byte[] b = in.bytes;
    int depth = 0;
    for (int at = from; at < in.limit; at++) {
      byte c = b[at];
      if (c == '"') {
        at++;
        while (at < in.limit && b[at] != '"') {
          at += b[at] == '\\' ? 2 : 1;
        }
      } else if (c == '{' || c == '[') {
        depth++;
      } else if (c == '}' || c == ']' || (c == ',' && depth == 0)) {
        if (--depth <= 0) {
          return depth == 0 || at == from ? at + 1 : at;
        }
      }
    }
    return -1;
  }

  private void consume(int to) {
    for (int at = in.lineEnd(in.position, to); at < to; at = in.lineEnd(at + 1, to)) {
      in.line += in.endsLine(at) ? 1 : 0;
    }
    in.position = to;
  }

  private int skipSpace(int from) {
    int at = from;
    while (at < in.limit && isSpace(in.bytes[at])) {
      at++;
    }
    return at;
  }

  private static boolean isSpace(byte b) {
    return b == ' ' || b == '\n' || b == '\r' || b == '\t';
  }

  @Override
  void read(@Nullable Object[] values) {
    fields.read(values);
  }

  @Override
  void visit(CellVisitor visitor) {
    fields.visit(visitor);
  }

  @Override
  BadValue missing(int field) {
    Sample record = new Sample(null, usualMark());
    visit(record);
    String name = plan.fields.get(field).getName();
    return Names.find(name, record.names()).length > 0
        ? super.missing(field)
        : new BadValue(Names.unknown("the record", name, record.names()));
  }

  @Override
  void atEnd() {
    if (inArray) {
      inArray = false;
      end = start;
      throw new BadValue("the input ends before its array is closed");
    }
  }

  @Override
  public void checkColumnsSeen() {
    fields.checkAllSeen();
  }

  @Override
  boolean canSplit() throws IOException {
    return prepare() && byLine;
  }

  @Override
  boolean recoversAtNextLine() {
    return byLine;
  }

  @Override
  DecimalMark usualMark() {
    return DecimalMark.PROBABLY_POINT;
  }

  @Override
  List<String> columns() {
    return List.of();
  }
}
