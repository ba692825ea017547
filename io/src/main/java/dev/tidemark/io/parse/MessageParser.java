package dev.tidemark.io.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import org.apache.beam.sdk.values.Row;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/** Parses messages that each hold one record, such as Kafka's. It is for one thread. */
public final class MessageParser {
  private final RowPlan plan;
  private final Charset charset;
  private final ByteWindow in = new ByteWindow(new NoFeed());
  private final RowDecoder decoder;

  MessageParser(RowPlan plan) {
    RowFormat format = plan.format;
    this.plan = plan;
    this.charset = Charset.forName(format.encoding);
    if (format.format == null || format.format.isJson()) {
      decoder = new JsonDecoder(plan, "message", in, Decoder.Origin.FILE);
    } else if (format.declared == null) {
      throw new IllegalArgumentException(
          "delimited messages have no header: name their columns with --schema");
    } else {
      char usual = format.format == InputFormat.TSV ? '\t' : ',';
      CsvDecoder csv = new CsvDecoder(plan, "the schema", in, Decoder.Origin.FILE);
      csv.use(
          new CsvHeader(
              format.delimiter == null ? usual : format.delimiter,
              format.declared.getFieldNames(),
              null,
              0,
              0));
      decoder = csv;
    }
    decoder.calibrate(new Sample(format.decimalMark, decoder.usualMark()));
  }

  /**
   * Parses one message.
   *
   * @param source names where it came from, for a {@link BadRow}
   * @param position its offset or number there
   * @throws BadRowException if it is not one good record
   */
  public Row parse(byte[] message, String source, long position) {
    try {
      if (message.length > ByteWindow.MAX_RECORD) {
        throw new BadValue(ByteWindow.TOO_LONG);
      }
      in.load(charset.equals(UTF_8) ? message : transcode(message));
      in.skipByteOrderMark();
      frame();
      return (Row) decoder.convert();
    } catch (BadValue fault) {
      int shown = message.length > ByteWindow.MAX_RECORD ? 1000 : message.length;
      String text = new String(message, 0, shown, charset);
      throw new BadRowException(
          new BadRow(source, position, true, fault.column, fault.value, fault.reason, text));
    }
  }

  /** The row's event time, or null if there is no time column. */
  public @Nullable Instant timeOf(Row row) {
    return plan.timeOf(row);
  }

  private void frame() {
    if (decoder instanceof JsonDecoder) {
      decoder.start = in.position;
      decoder.end = in.limit;
    } else if (decoder.frameAtHand() != Decoder.Frame.RECORD) {
      throw new BadValue("the message is empty");
    } else if (!in.text(in.position, in.limit).isBlank()) {
      throw new BadValue("the message holds more than one row");
    }
  }

  private byte[] transcode(byte[] message) {
    try {
      return charset.newDecoder().decode(ByteBuffer.wrap(message)).toString().getBytes(UTF_8);
    } catch (CharacterCodingException e) {
      throw new BadValue("the bytes are not " + charset + " text; see --encoding");
    }
  }

  private static final class NoFeed implements Feed {
    @Override
    public int read(byte[] into, int from, int length) {
      return -1;
    }

    @Override
    public void close() {}
  }
}
