package dev.tidemark.io.parse;

import dev.tidemark.io.InputException;
import java.io.Closeable;
import java.io.IOException;
import org.apache.beam.sdk.annotations.Internal;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a feed into records and converts them, without ever waiting for the feed.
 *
 * <p>A subclass frames a record in the bytes at hand. This class fetches more when a record is
 * incomplete, holds records to the size limit, and turns faults into {@link BadRow}s.
 */
@Internal
public abstract class Decoder implements Closeable {
  static final String NOT_UTF8 =
      "the bytes are not UTF-8 text; name the encoding with --encoding, such as windows-1252 or"
          + " UTF-16";

  /** Where the bytes come from, which decides what a decoder can recover from. */
  public enum Origin {
    /** A complete file. */
    FILE,
    /** Complete data through a pipe, which may be several files one after another. */
    PIPE,
    /** A source that must go on after any bad record. */
    LIVE
  }

  /** What {@link #frame} found. */
  enum Frame {
    RECORD,
    /** Something to pass over, such as a blank line. */
    NOTHING,
    /** More bytes are needed, and none was consumed. */
    INCOMPLETE
  }

  final String source;
  final ByteWindow in;
  final Origin origin;

  /** The last framed record's place in the window, without its line end. */
  int start;

  int end;
  long line;

  private boolean begun;
  private boolean skippingLine;

  Decoder(String source, ByteWindow in, Origin origin) {
    this.source = source;
    this.in = in;
    this.origin = origin;
  }

  /** A decoder whose records are plain lines, as {@link String}s. */
  public static Decoder ofLines(String source, Feed feed) {
    return new LineDecoder(source, new ByteWindow(feed));
  }

  /** Reads what precedes the records, such as a header. False if more bytes are needed. */
  abstract boolean begin();

  /** Consumes the next record, and notes where it is. */
  abstract Frame frame();

  /** Converts the framed record, or throws {@link BadValue}. */
  abstract Object convert();

  /** Whether the record after an overlong one can be taken to start on the next line. */
  abstract boolean recoversAtNextLine();

  /**
   * The next record, converted or as a {@link BadRow}. Null if there is no whole record for now, or
   * none that starts before the offset {@code before}.
   */
  public final @Nullable Object next(long before) {
    try {
      return advance(before) ? convert() : null;
    } catch (BadValue fault) {
      BadRow row = badRow(fault);
      if (origin != Origin.LIVE && fault.reason.equals(NOT_UTF8)) {
        throw new BadRowException(row);
      }
      return row;
    } catch (IOException e) {
      throw new InputException("read " + source, e);
    }
  }

  /** Whether every record has been returned. */
  public final boolean isExhausted() {
    return in.ended && in.available() == 0;
  }

  /** Whether no part of a record is waiting for its rest. */
  public final boolean isDrained() {
    return in.available() == 0;
  }

  /** The offset of the next record, in decoded bytes. */
  public final long offset() {
    return in.offset();
  }

  /** The line of the next record. */
  public final long line() {
    return in.line;
  }

  /** Goes on from an earlier decoder's {@link #offset} and {@link #line} in the same file. */
  public final void resume(long offset, long line) throws IOException {
    if (offset > 0 && prepare() && offset > in.offset()) {
      in.seek(offset);
      in.line = line;
    }
  }

  /**
   * Moves to the first record that starts at or after {@code offset}, and counts lines from 1
   * there. False, with nothing changed, if that is the file's first record.
   */
  public final boolean startAt(long offset) throws IOException {
    if (!prepare() || offset <= in.offset()) {
      return false;
    }
    align(offset);
    in.line = 1;
    return true;
  }

  /** The header line that was found, for a later connection that may not send it again. */
  public @Nullable String header() {
    return null;
  }

  /** Supplies the header to use if the feed does not start with one; empty if there is none. */
  public void assumeHeader(String header) {}

  /** Refuses a wanted column that no record had. For when the feed is exhausted. */
  public void checkColumnsSeen() {}

  @Override
  public final void close() throws IOException {
    in.feed.close();
  }

  /** Throws {@link BadValue}, once, if the input may not end here. */
  void atEnd() {}

  boolean canSplit() throws IOException {
    return true;
  }

  /** Moves from the first record to the first that starts at or after {@code offset}. */
  void align(long offset) throws IOException {
    in.seek(offset - 1);
    in.skipLine();
  }

  /** Frames a line. */
  final Frame frameLine() {
    end = in.lineEnd(start);
    int next = in.nextLine(end);
    if (next < 0) {
      return Frame.INCOMPLETE;
    }
    in.position = next;
    in.line++;
    return Frame.RECORD;
  }

  final boolean prepare() throws IOException {
    while (!begun) {
      if (in.available() > 0 || in.ended) {
        begun = (in.offset() > 0 || in.skipByteOrderMark()) && begin();
      }
      if (!begun && !in.fill()) {
        return false;
      }
    }
    return true;
  }

  /** Frames the next record. It throws {@link BadValue} for one that is too long. */
  final boolean advance(long before) throws IOException {
    if (!begun && !prepare()) {
      return false;
    }
    if (skippingLine) {
      if (!in.skipLine()) {
        return false;
      }
      skippingLine = false;
    }
    while (in.offset() < before) {
      Frame frame = frameAtHand();
      if (frame == Frame.RECORD) {
        if (end - start > ByteWindow.MAX_RECORD) {
          throw tooLong();
        }
        return true;
      }
      if (frame == Frame.INCOMPLETE) {
        if (in.available() > ByteWindow.MAX_RECORD + 1) {
          skippingLine = true;
          throw tooLong();
        }
        if (!in.fill()) {
          if (in.ended) {
            atEnd();
          }
          return false;
        }
      }
    }
    return false;
  }

  final Frame frameAtHand() {
    start = in.position;
    line = in.line;
    return in.available() == 0 ? Frame.INCOMPLETE : frame();
  }

  final BadRow badRow(BadValue fault) {
    return new BadRow(source, line, fault.column, fault.value, fault.reason, in.text(start, end));
  }

  private BadValue tooLong() {
    end = start + 1000;
    if (!recoversAtNextLine()) {
      throw new BadRowException(
          badRow(new BadValue(ByteWindow.TOO_LONG + "; is a quote or bracket left open?")));
    }
    return new BadValue(ByteWindow.TOO_LONG);
  }
}
