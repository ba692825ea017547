package dev.tidemark.io.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Makes the strings of one column. A short value that comes again gives the same object, whose hash
 * is known and which equals itself at once: that is most of the cost of grouping by it.
 */
final class TextCache implements Converters.Converter {
  private static final int SLOTS = 1 << 11;
  private static final int LONGEST = 40;

  private final boolean compose;
  private final byte[][] spellings = new byte[SLOTS][];
  private final String[] texts = new String[SLOTS];

  /** Hits less misses. A column of values that do not repeat uses it up, and is not cached. */
  private long credit = 8 * SLOTS;

  TextCache(boolean compose) {
    this.compose = compose;
  }

  @Override
  public @Nullable Object convert(byte[] bytes, int from, int to, RowDecoder.Token token) {
    int length = to - from;
    if (length == 0) {
      return token == RowDecoder.Token.UNTYPED ? null : "";
    }
    if (length > LONGEST || credit < 0) {
      return decode(bytes, from, length);
    }
    int slot = slot(bytes, from, length);
    byte[] spelling = spellings[slot];
    if (spelling != null && Arrays.equals(spelling, 0, spelling.length, bytes, from, to)) {
      credit++;
      return texts[slot];
    }
    credit--;
    spellings[slot] = Arrays.copyOfRange(bytes, from, to);
    texts[slot] = decode(bytes, from, length);
    return texts[slot];
  }

  /** Hashes the first and last eight bytes. Every array that holds cells is padded by eight. */
  private static int slot(byte[] bytes, int from, int length) {
    long ends =
        length < Long.BYTES
            ? ByteWindow.word(bytes, from) << (Long.SIZE - Byte.SIZE * length)
            : ByteWindow.word(bytes, from) * 31
                + ByteWindow.word(bytes, from + length - Long.BYTES);
    return (int) (((ends ^ (ends >>> 32)) * 0x9E3779B97F4A7C15L) >>> 53);
  }

  private String decode(byte[] bytes, int from, int length) {
    String text = new String(bytes, from, length, UTF_8);
    return compose && text.length() != length ? Names.composed(text).replace('\u00A0', ' ') : text;
  }
}
