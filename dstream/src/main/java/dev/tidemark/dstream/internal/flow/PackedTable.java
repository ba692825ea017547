package dev.tidemark.dstream.internal.flow;

import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.values.KV;
import org.jspecify.annotations.Nullable;

/**
 * Reduces numbers by key, for keys that fit in two longs: whole numbers, and Latin-1 strings of up
 * to 15 characters. A look-up compares those in an array, where a general table would follow
 * pointers to an entry, a string and its bytes, and miss the cache at each.
 */
final class PackedTable<K, V> {
  private static final int LEAST_BITS = 8;
  private static final int MOST_BITS = 18;
  private static final int LONGEST_STRING = 15;

  /** The second long starts with one of these, or with a string's length plus 1, so is never 0. */
  private static final long INTEGER = -1;

  private static final long LONG = -2;

  private final Fold.Next<V, V> reduce;
  private int bits;
  private long[] packed = {};
  private @Nullable Object[] values = {};

  /** The keys and their slots, in the order of arrival. */
  private final List<K> keys = new ArrayList<>();

  private int[] slots = {};

  PackedTable(Fold.Next<V, V> reduce) {
    this.reduce = reduce;
    allocate(LEAST_BITS);
  }

  /** Takes a pair, or returns false if it is not of the kind. The table must not be full. */
  boolean add(K key, V value) throws Exception {
    if (!(value instanceof Integer || value instanceof Long || value instanceof Double)) {
      return false;
    }
    if (key instanceof String text) {
      return text.length() <= LONGEST_STRING && addString(text, key, value);
    }
    if (key instanceof Integer || key instanceof Long) {
      add(((Number) key).longValue(), key instanceof Long ? LONG : INTEGER, key, value);
      return true;
    }
    return false;
  }

  private boolean addString(String text, K key, V value) throws Exception {
    int length = text.length();
    long low = 0;
    long high = 0;
    int seen = 0;
    for (int i = 0; i < length; i++) {
      char next = text.charAt(i);
      seen |= next;
      high = (high << 8) | (low >>> 56);
      low = (low << 8) | next;
    }
    if (seen > 0xFF) {
      return false;
    }
    add(low, high | ((length + 1L) << 56), key, value);
    return true;
  }

  private void add(long low, long high, K key, V value) throws Exception {
    long mixed = low + high * 0xC2B2AE3D27D4EB4FL;
    int slot = (int) (((mixed ^ (mixed >>> 32)) * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - bits));
    for (; packed[2 * slot + 1] != 0; slot = (slot + 1) & (values.length - 1)) {
      if (packed[2 * slot] == low && packed[2 * slot + 1] == high) {
        values[slot] = reduce.apply(valueAt(slot), value);
        return;
      }
    }
    packed[2 * slot] = low;
    packed[2 * slot + 1] = high;
    values[slot] = value;
    slots[keys.size()] = slot;
    keys.add(key);
  }

  boolean isFull() {
    return keys.size() == slots.length;
  }

  /** Empties the table, and makes it larger if it was full. */
  List<KV<K, V>> drain() {
    List<KV<K, V>> pairs = new ArrayList<>(keys.size());
    for (int i = 0; i < keys.size(); i++) {
      pairs.add(KV.of(keys.get(i), valueAt(slots[i])));
      packed[2 * slots[i] + 1] = 0;
    }
    if (isFull() && bits < MOST_BITS) {
      allocate(bits + 2);
    }
    keys.clear();
    return pairs;
  }

  @SuppressWarnings({"unchecked", "NullAway"}) // Only add stores values, and null is one.
  private V valueAt(int slot) {
    return (V) values[slot];
  }

  private void allocate(int newBits) {
    bits = newBits;
    packed = new long[2 << bits];
    values = new Object[1 << bits];
    slots = new int[1 << (bits - 1)];
  }
}
