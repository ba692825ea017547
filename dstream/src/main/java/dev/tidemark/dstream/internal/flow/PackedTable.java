package dev.tidemark.dstream.internal.flow;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import org.apache.beam.sdk.values.KV;

/**
 * Reduces pairs that fit in three longs. The key is a whole number, or a Latin-1 string of up to 15
 * characters, and the value is a number. A general table would follow pointers to a string, its
 * bytes and a boxed value, miss the cache at each, and leave them all for the collector to copy.
 * Other pairs go on as they are.
 */
final class PackedTable<K, V> implements Buffering.Buffer<KV<K, V>> {
  private static final int MOST_PAIRS = 1 << 17;
  private static final int LONGEST_STRING = 15;

  /** Pairs are looked up so many at a time, so that their waits for memory overlap. */
  private static final int RUN = 64;

  /** A pair is the low part of its key, the high part, and its value. */
  private static final int WIDTH = 3;

  private static final long UNFIT = -1;

  /** The high part starts with 3 bits for the value's type and 5 for the key's length or type. */
  private static final int VALUE_SHIFT = 61;

  private static final int KEY_SHIFT = 56;
  private static final int INTEGER_KEY = LONGEST_STRING + 1;
  private static final int LONG_KEY = LONGEST_STRING + 2;
  private static final int INTEGER = 1;
  private static final int LONG = 2;
  private static final int DOUBLE = 3;

  private final Fold.Next<V, V> reduce;
  private final Step.Sink<KV<K, V>> out;

  /** In the order of arrival, which keeps frequent keys together. Those that wait come last. */
  private long[] pairs = new long[WIDTH * 2 * RUN];

  /** By hash, where each reduced pair ends in {@code pairs}, or 0. */
  private int[] index = new int[4 * RUN];

  private int reducedEnd;
  private int end;

  PackedTable(Fold.Next<V, V> reduce, Step.Sink<KV<K, V>> out) {
    this.reduce = reduce;
    this.out = out;
  }

  @Override
  public void accept(KV<K, V> pair) throws Exception {
    if (!packKey(pair.getKey()) || !packValue(pair.getValue())) {
      out.accept(pair);
      return;
    }
    end += WIDTH;
    if (end - reducedEnd == WIDTH * RUN) {
      reduceWaiting();
      makeRoom();
    }
  }

  @Override
  public void drain() throws Exception {
    reduceWaiting();
    for (int at = 0; at < end; at += WIDTH) {
      out.accept(KV.of(keyAt(at), valueAt(at)));
    }
  }

  private boolean packKey(K key) {
    if (key instanceof String text && !text.isEmpty() && text.length() <= LONGEST_STRING) {
      long low = eightCharacters(text, 0);
      long high = text.length() > 8 ? eightCharacters(text, 8) : 0;
      pairs[end] = low;
      pairs[end + 1] = (high & ((1L << KEY_SHIFT) - 1)) | ((long) text.length() << KEY_SHIFT);
      return low != UNFIT && high != UNFIT;
    }
    if (key instanceof Integer || key instanceof Long) {
      pairs[end] = ((Number) key).longValue();
      pairs[end + 1] = (long) (key instanceof Long ? LONG_KEY : INTEGER_KEY) << KEY_SHIFT;
      return true;
    }
    return false;
  }

  /** Pads with the last character, since a loop of varying length costs a mispredicted branch. */
  private static long eightCharacters(String text, int from) {
    int last = text.length() - 1;
    long bytes = 0;
    int seen = 0;
    for (int i = 0; i < 8; i++) {
      char next = text.charAt(Math.min(from + i, last));
      seen |= next;
      bytes |= (long) next << (8 * i);
    }
    return seen > 0xFF ? UNFIT : bytes;
  }

  private boolean packValue(V value) {
    if (value instanceof Double real) {
      pairs[end + 1] |= (long) DOUBLE << VALUE_SHIFT;
      pairs[end + 2] = Double.doubleToRawLongBits(real);
      return true;
    }
    if (value instanceof Integer || value instanceof Long) {
      pairs[end + 1] |= (long) (value instanceof Long ? LONG : INTEGER) << VALUE_SHIFT;
      pairs[end + 2] = ((Number) value).longValue();
      return true;
    }
    return false;
  }

  private void reduceWaiting() throws Exception {
    for (int at = reducedEnd; at < end; at += WIDTH) {
      int slot = slotFor(at);
      if (index[slot] == 0 || !merge(index[slot] - WIDTH, at)) {
        System.arraycopy(pairs, at, pairs, reducedEnd, WIDTH);
        reducedEnd += WIDTH;
        index[slot] = reducedEnd;
      }
    }
    end = reducedEnd;
  }

  /**
   * Returns false, and leaves both pairs as they are, if the result has another type. With a call
   * for each type, the compiler can do without the boxes.
   */
  private boolean merge(int into, int from) throws Exception {
    long a = pairs[into + 2];
    long b = pairs[from + 2];
    int type = typeAt(into);
    if (type == LONG && apply(a, b) instanceof Long result) {
      a = result;
    } else if (type == INTEGER && apply((int) a, (int) b) instanceof Integer result) {
      a = result;
    } else if (type == DOUBLE
        && apply(Double.longBitsToDouble(a), Double.longBitsToDouble(b)) instanceof Double result) {
      a = Double.doubleToRawLongBits(result);
    } else {
      return false;
    }
    pairs[into + 2] = a;
    return true;
  }

  @SuppressWarnings("unchecked") // They equal values that were packed.
  private Object apply(Object a, Object b) throws Exception {
    return reduce.apply((V) a, (V) b);
  }

  /** The slot of the index that has a pair's key, or else the free one where it would go. */
  private int slotFor(int at) {
    long low = pairs[at];
    long high = pairs[at + 1];
    long mixed = low + high * 0xC2B2AE3D27D4EB4FL;
    int mask = index.length - 1;
    int slot = (int) (((mixed ^ (mixed >>> 32)) * 0x9E3779B97F4A7C15L) >>> 40) & mask;
    for (int found; (found = index[slot]) != 0; slot = (slot + 1) & mask) {
      if (pairs[found - WIDTH] == low && pairs[found - WIDTH + 1] == high) {
        break;
      }
    }
    return slot;
  }

  private void makeRoom() throws Exception {
    if (end + WIDTH * RUN <= pairs.length) {
      return;
    }
    if (pairs.length < WIDTH * MOST_PAIRS) {
      pairs = Arrays.copyOf(pairs, 2 * pairs.length);
    } else {
      drain();
      reducedEnd = 0;
      end = 0;
    }
    index = new int[2 * pairs.length / WIDTH];
    for (int at = 0; at < end; at += WIDTH) {
      index[slotFor(at)] = at + WIDTH;
    }
  }

  @SuppressWarnings("unchecked") // It equals the key that was packed.
  private K keyAt(int at) {
    int form = (int) (pairs[at + 1] >>> KEY_SHIFT) & 31;
    if (form == INTEGER_KEY) {
      return (K) Integer.valueOf((int) pairs[at]);
    }
    if (form == LONG_KEY) {
      return (K) Long.valueOf(pairs[at]);
    }
    byte[] text = new byte[form];
    for (int i = 0; i < form; i++) {
      text[i] = (byte) (pairs[at + i / 8] >>> (8 * (i % 8)));
    }
    return (K) new String(text, ISO_8859_1);
  }

  @SuppressWarnings("unchecked") // It equals the value that was packed.
  private V valueAt(int at) {
    long bits = pairs[at + 2];
    return switch (typeAt(at)) {
      case INTEGER -> (V) Integer.valueOf((int) bits);
      case LONG -> (V) Long.valueOf(bits);
      default -> (V) Double.valueOf(Double.longBitsToDouble(bits));
    };
  }

  private int typeAt(int at) {
    return (int) (pairs[at + 1] >>> VALUE_SHIFT);
  }
}
