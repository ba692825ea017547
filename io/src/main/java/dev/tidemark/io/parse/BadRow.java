package dev.tidemark.io.parse;

import java.io.Serializable;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/**
 * A record that could not be read.
 *
 * @param line the line on which the record starts, or a message's position
 * @param isMessage whether the record is a message of a log, not part of a text
 * @param column the column at fault, if it is one column
 * @param record the record's text
 */
public record BadRow(
    String source,
    long line,
    boolean isMessage,
    @Nullable String column,
    @Nullable String value,
    String reason,
    String record)
    implements Serializable {

  /** The columns of a rejects file. */
  public static final Schema SCHEMA = Schemas.parse("source,line:long,column,value,reason,record");

  /** A bad record of a text. */
  public BadRow(
      String source,
      long line,
      @Nullable String column,
      @Nullable String value,
      String reason,
      String record) {
    this(source, line, false, column, value, reason, record);
  }

  public Row toRow() {
    return Row.withSchema(SCHEMA).addValues(source, line, column, value, reason, record).build();
  }

  /** One line with the place, the value and the reason. */
  public String message() {
    return source
        + (isMessage ? ", message " : ", line ")
        + line
        + (column == null ? "" : ", column " + Names.printable(column))
        + ": "
        + (value == null ? "" : "'" + Names.printable(value) + "' ")
        + reason;
  }
}
