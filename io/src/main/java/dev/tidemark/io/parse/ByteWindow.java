package dev.tidemark.io.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;

/**
 * The unread part of a feed, in one array that scanners search eight bytes at a time.
 *
 * <p>A line feed always stands at {@code limit}, with padding behind it, so that a search for the
 * end of a line needs no test for the end of the data.
 */
final class ByteWindow {
  /** The size limit of one record. */
  static final int MAX_RECORD = 2 << 20;

  static final String TOO_LONG = "the record is longer than the limit of 2 MiB";
  static final long HIGH_BITS = 0x8080808080808080L;

  private static final long ONES = 0x0101010101010101L;
  private static final int PADDING = 2 * Long.BYTES;
  private static final int FIRST_SIZE = 1 << 17;
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  final Feed feed;
  byte[] bytes = new byte[FIRST_SIZE + PADDING];

  /** The first unread byte. */
  int position;

  int limit;

  /** Whether nothing will follow {@code limit}. */
  boolean ended;

  /** The line that {@code position} is on. */
  long line = 1;

  /** The feed's offset of the array's first byte. */
  private long base;

  ByteWindow(Feed feed) {
    this.feed = feed;
    bytes[0] = '\n';
  }

  static long word(byte[] bytes, int at) {
    return (long) WORDS.get(bytes, at);
  }

  static long repeated(int value) {
    return ONES * value;
  }

  /** Zero if no byte of the two is the same, else a mask whose lowest bit is in the first such. */
  static long matches(long word, long repeated) {
    long difference = word ^ repeated;
    return (difference - ONES) & ~difference & HIGH_BITS;
  }

  /** A mask with the high bit of just those bytes that are the same in the two. */
  static long allMatches(long word, long repeated) {
    long difference = word ^ repeated;
    return ~(((difference & ~HIGH_BITS) + ~HIGH_BITS) | difference) & HIGH_BITS;
  }

  /**
   * A mask with every quote and control character, and perhaps a byte that follows one. Flipping
   * one bit makes those the 33 lowest values, so that one subtraction finds them all.
   */
  static long quotesAndControls(long word) {
    return ((word ^ (ONES * 2)) - ONES * 33) & ~word & HIGH_BITS;
  }

  static long lineEnds(long word) {
    return matches(word, ONES * '\n') | matches(word, ONES * '\r');
  }

  static int firstByte(long mask) {
    return Long.numberOfTrailingZeros(mask) >>> 3;
  }

  long offset() {
    return base + position;
  }

  int available() {
    return limit - position;
  }

  /** The first carriage return or line feed at or after {@code from}; {@code limit} if none. */
  int lineEnd(int from) {
    return lineEnd(from, limit);
  }

  /** As {@link #lineEnd(int)}, but the search gives up at {@code to} and returns that or more. */
  int lineEnd(int from, int to) {
    for (int at = from; at < to; at += Long.BYTES) {
      long mask = lineEnds(word(bytes, at));
      if (mask != 0) {
        return at + firstByte(mask);
      }
    }
    return to;
  }

  /** Where the line after the one ending at {@code end} starts, or -1 if that is not yet known. */
  int nextLine(int end) {
    if (end == limit) {
      return ended ? limit : -1;
    }
    if (bytes[end] == '\n') {
      return end + 1;
    }
    if (end + 1 == limit) {
      return ended ? limit : -1;
    }
    return bytes[end + 1] == '\n' ? end + 2 : end + 1;
  }

  /** Whether the byte at {@code at} is the last of a line end. */
  boolean endsLine(int at) {
    return bytes[at] == '\n' || (bytes[at] == '\r' && bytes[at + 1] != '\n');
  }

  /** Drops the rest of the line, however long. False if its end has not come yet. */
  boolean skipLine() throws IOException {
    while (true) {
      position = lineEnd(position);
      int next = nextLine(position);
      if (next >= 0) {
        position = next;
        line++;
        return true;
      }
      if (!fill()) {
        return false;
      }
    }
  }

  /** Drops bytes up to the first {@code value}, and tells whether that is before {@code offset}. */
  boolean skipTo(char value, long offset) throws IOException {
    long values = repeated(value);
    do {
      for (int at = position; at < limit; at += Long.BYTES) {
        long mask = matches(word(bytes, at), values);
        if (mask != 0 && at + firstByte(mask) < limit) {
          position = at + firstByte(mask);
          return offset() < offset;
        }
      }
      position = limit;
    } while (offset() < offset && fill());
    return false;
  }

  /** Drops a byte-order mark. False if too few bytes have come to tell. */
  boolean skipByteOrderMark() {
    if (available() > 0 && bytes[position] == (byte) 0xEF) {
      if (available() < 3) {
        return ended;
      }
      if (bytes[position + 1] == (byte) 0xBB && bytes[position + 2] == (byte) 0xBF) {
        position += 3;
      }
    }
    return true;
  }

  /** Reads on. True if that brought bytes or the end; every index into the array is then stale. */
  boolean fill() throws IOException {
    if (ended) {
      return false;
    }
    if (position > 0) {
      System.arraycopy(bytes, position, bytes, 0, available());
      base += position;
      limit -= position;
      position = 0;
    }
    if (limit == bytes.length - PADDING) {
      bytes = Arrays.copyOf(bytes, 2 * limit + PADDING);
    }
    int before = limit;
    int read;
    do {
      read = feed.read(bytes, limit, bytes.length - PADDING - limit);
      limit += Math.max(read, 0);
    } while (read > 0 && limit < bytes.length - PADDING);
    ended = read < 0;
    bytes[limit] = '\n';
    return ended || limit > before;
  }

  void seek(long offset) throws IOException {
    if ((offset < base || offset > base + limit) && feed.seek(offset)) {
      base = offset;
      limit = 0;
      ended = false;
      bytes[0] = '\n';
    }
    while (offset > base + limit) {
      position = limit;
      if (!fill()) {
        throw new IOException("it is shorter than when it was last read");
      }
    }
    position = Math.toIntExact(offset - base);
  }

  /** Replaces the content by one whole message. */
  void load(byte[] message) {
    if (message.length > bytes.length - PADDING) {
      bytes = new byte[message.length + PADDING];
    }
    System.arraycopy(message, 0, bytes, 0, message.length);
    position = 0;
    limit = message.length;
    bytes[limit] = '\n';
    ended = true;
  }

  String text(int from, int to) {
    return new String(bytes, from, to - from, UTF_8);
  }

  void checkUtf8(int from, int to) {
    try {
      UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes, from, to - from));
    } catch (CharacterCodingException e) {
      throw new BadValue(Decoder.NOT_UTF8);
    }
  }
}
