package dev.tidemark.connectors.log;

import dev.tidemark.io.parse.BadRowException;
import dev.tidemark.io.parse.MessageParser;
import dev.tidemark.io.parse.RowFormat;
import dev.tidemark.io.source.BadRowLog;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TimestampedValue;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/** Parses each message's value as a row. A bad one is reported and counted, and the job goes on. */
final class RowDecoder implements MessageDecoder<Row> {
  private final MessageParser parser;
  private final BadRowLog badRows = new BadRowLog();

  RowDecoder(RowFormat format) {
    parser = format.newParser();
  }

  @Override
  public @Nullable TimestampedValue<Row> decode(Message message) {
    byte[] value = message.value();
    if (value == null) {
      return null; // A tombstone marks a deleted key, and holds no row.
    }
    try {
      Row row = parser.parse(value, message.partition(), message.offset());
      Instant time = parser.timeOf(row);
      return TimestampedValue.of(row, time != null ? time : message.timestamp());
    } catch (BadRowException e) {
      badRows.report(e.row());
      return null;
    }
  }
}
