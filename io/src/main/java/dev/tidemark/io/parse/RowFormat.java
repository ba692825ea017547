package dev.tidemark.io.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tidemark.io.InputException;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.beam.sdk.schemas.Schema;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How text becomes Beam Rows: the format, the columns and their types, and the event time.
 *
 * <p>What is not set is found from the input: the format from the file's name, the delimiter, the
 * header and the decimal mark from the first rows, and the schema from all of them. Instances are
 * immutable.
 */
public final class RowFormat implements Serializable, Cloneable {
  private static final long serialVersionUID = 1;

  /** The field that holds a row's original text, {@link #withOriginals if asked for}. */
  public static final String ORIGINAL = "_original";

  /** The field that holds the header line above the original text. It is null for JSON. */
  public static final String ORIGINAL_HEADER = "_header";

  @Nullable InputFormat format;
  String encoding = UTF_8.name();
  @Nullable Character delimiter;
  @Nullable DecimalMark decimalMark;
  @Nullable Schema declared;
  boolean header = true;
  @Nullable List<Column> columns;
  @Nullable String time;
  @Nullable String timeFormat;
  ZoneId zone = ZoneOffset.UTC;
  boolean originals;

  private RowFormat() {}

  public static RowFormat create() {
    return new RowFormat();
  }

  public RowFormat withFormat(InputFormat format) {
    return with(copy -> copy.format = format);
  }

  public RowFormat withEncoding(Charset encoding) {
    return with(copy -> copy.encoding = encoding.name());
  }

  public RowFormat withDelimiter(char delimiter) {
    if (delimiter >= 0x80 || "\"\r\n".indexOf(delimiter) >= 0) {
      throw new IllegalArgumentException(
          "the delimiter must be an ASCII character other than a quote or a line break");
    }
    return with(copy -> copy.delimiter = delimiter);
  }

  /** Settles whether {@code 1,234} and {@code 1.234} have a fraction or count thousands. */
  public RowFormat withDecimalMark(char mark) {
    if (mark != '.' && mark != ',') {
      throw new IllegalArgumentException("the decimal mark must be . or ,");
    }
    return with(copy -> copy.decimalMark = mark == '.' ? DecimalMark.POINT : DecimalMark.COMMA);
  }

  /** Declares types. Without {@link #withColumns} it also selects the columns. */
  public RowFormat withSchema(Schema schema) {
    schema.getFields().forEach(Converters::checkSupported);
    return with(copy -> copy.declared = schema);
  }

  /** Says that delimited text has no header: its columns are the schema's, in order. */
  public RowFormat withoutHeader() {
    return with(copy -> copy.header = false);
  }

  /** Selects columns. The others are not converted. A nested JSON field has a dotted name. */
  public RowFormat withColumns(List<Column> columns) {
    return with(copy -> copy.columns = List.copyOf(columns));
  }

  /** Names the column that holds the event time. It is always read, and as a timestamp. */
  public RowFormat withTime(String column) {
    return with(copy -> copy.time = column);
  }

  /**
   * Says how times are written: a {@link java.time.format.DateTimeFormatter} pattern, {@code
   * epoch-s}, {@code epoch-ms}, {@code epoch-us}, {@code epoch-ns} or {@code spreadsheet}.
   */
  public RowFormat withTimeFormat(String pattern) {
    TimeParser.check(pattern);
    return with(copy -> copy.timeFormat = pattern);
  }

  /** Sets the zone of times that name none. It is UTC by default. */
  public RowFormat withZone(ZoneId zone) {
    return with(copy -> copy.zone = zone);
  }

  /** Adds the fields {@link #ORIGINAL} and {@link #ORIGINAL_HEADER} to each row. */
  public RowFormat withOriginals() {
    return with(copy -> copy.originals = true);
  }

  /** The schema of the rows, where there are no files to look at first. */
  public Schema schema() {
    return RowPlan.ofStream(this).schema();
  }

  /** A parser for messages that each hold one record. They are JSON unless a format is set. */
  public MessageParser newParser() {
    return new MessageParser(RowPlan.ofStream(this));
  }

  /**
   * Reads texts as the time column's cells are read, or throws an {@link
   * dev.tidemark.io.InputException}. The function is for one thread.
   */
  public Function<String, Instant> newTimeParser() {
    TimeParser parser = new TimeParser(this, List.of());
    return text -> {
      byte[] bytes = text.strip().getBytes(UTF_8);
      try {
        if (bytes.length == 0) {
          throw new BadValue("is not a time");
        }
        return Instant.ofEpochMilli(parser.parse(bytes, 0, bytes.length));
      } catch (BadValue fault) {
        throw new InputException("'" + Names.printable(text) + "' " + fault.reason);
      }
    };
  }

  /** Every setting that decides what the rows hold. */
  @Override
  public String toString() {
    List<String> types =
        declared == null
            ? null
            : declared.getFields().stream()
                .map(field -> field.getName() + ":" + field.getType().getTypeName())
                .toList();
    return Stream.of(
            format, encoding, delimiter, decimalMark, types, columns, time, timeFormat, zone)
        .filter(Objects::nonNull)
        .map(Object::toString)
        .collect(Collectors.joining(" ", "", header ? "" : " without header"));
  }

  InputFormat formatOf(String source) {
    return format == null ? InputFormat.ofFile(source) : format;
  }

  private RowFormat with(Consumer<RowFormat> change) {
    try {
      RowFormat copy = (RowFormat) super.clone();
      change.accept(copy);
      return copy;
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }
}
