package dev.tidemark.runner.exchange;

import static java.util.Objects.requireNonNull;

import dev.tidemark.runner.flow.Envelope;
import dev.tidemark.runner.flow.Preload;
import dev.tidemark.runner.flow.Receiver;
import org.jspecify.annotations.Nullable;

/** A run of rows in columns. Where rows have keys, each has its key's id and hash. */
public final class Rows {
  private final @Nullable Object[] objects;
  private final long[] timestamps;
  private final int[] hashes;
  private int size;

  public Rows(int capacity) {
    objects = new Object[3 * capacity];
    timestamps = new long[capacity];
    hashes = new int[capacity];
  }

  int capacity() {
    return timestamps.length;
  }

  public void add(
      @Nullable Object id, int hash, @Nullable Object value, long timestamp, Envelope envelope) {
    int row = size++;
    objects[3 * row] = id;
    objects[3 * row + 1] = value;
    objects[3 * row + 2] = envelope;
    timestamps[row] = timestamp;
    hashes[row] = hash;
  }

  public int size() {
    return size;
  }

  public Object id(int row) {
    return requireNonNull(objects[3 * row]);
  }

  public int hash(int row) {
    return hashes[row];
  }

  public @Nullable Object value(int row) {
    return objects[3 * row + 1];
  }

  public long timestamp(int row) {
    return timestamps[row];
  }

  public Envelope envelope(int row) {
    return (Envelope) requireNonNull(objects[3 * row + 2]);
  }

  /** Loads what another thread made of some rows. See {@link Preload}. */
  public long preload(int from, int to) {
    long loaded = 0;
    for (int object = 3 * from; object < 3 * to; object++) {
      loaded += Preload.of(objects[object]);
    }
    return loaded;
  }

  /** Sends rows {@code from} up to {@code to} on, without their keys. */
  public void sendTo(Receiver receiver, int from, int to) {
    for (int row = from; row < to; row++) {
      receiver.accept(value(row), timestamps[row], envelope(row));
    }
  }
}
