package dev.tidemark.connectors.log;

import dev.tidemark.io.parse.BadRowException;
import dev.tidemark.io.parse.MessageParser;
import dev.tidemark.io.parse.RowFormat;
import dev.tidemark.io.source.BadRowLog;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TimestampedValue;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/** Parses each message's value as a row, and counts the bad ones. */
final class RowDecoder {
  private final MessageParser parser;
  private final BadRowLog badRows = new BadRowLog();

  RowDecoder(RowFormat format) {
    parser = format.newParser();
  }

  @Nullable TimestampedValue<Row> reportingBadRows(Message message) {
    try {
      return parse(message);
    } catch (BadRowException e) {
      badRows.report(e.row());
      return null;
    }
  }

  /** A bad row has no event time, so it gets one that moves no watermark. */
  @Nullable TimestampedValue<Object> keepingBadRows(Message message) {
    try {
      TimestampedValue<Row> row = parse(message);
      return row == null ? null : TimestampedValue.of(row.getValue(), row.getTimestamp());
    } catch (BadRowException e) {
      badRows.count();
      return TimestampedValue.atMinimumTimestamp(e.row());
    }
  }

  private @Nullable TimestampedValue<Row> parse(Message message) {
    byte[] value = message.value();
    if (value == null) {
      return null; // A tombstone marks a deleted key, and holds no row.
    }
    Row row = parser.parse(value, message.partition(), message.offset());
    Instant time = parser.timeOf(row);
    return TimestampedValue.of(row, time != null ? time : message.timestamp());
  }
}
