package dev.tidemark.runner.flow;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.util.VarInt;

/** Bytes in memory, for one thread. Coders write single bytes, so it takes no lock. */
public class Output extends OutputStream {
  private byte[] bytes = new byte[256];
  private int size;

  @Override
  public final void write(int value) {
    if (size == bytes.length) {
      bytes = Arrays.copyOf(bytes, size * 2);
    }
    bytes[size++] = (byte) value;
  }

  @Override
  public final void write(byte[] from, int offset, int length) {
    if (length > bytes.length - size) {
      bytes = Arrays.copyOf(bytes, Math.max(bytes.length * 2, Math.addExact(size, length)));
    }
    System.arraycopy(from, offset, bytes, size, length);
    size += length;
  }

  /** Writes any number; those near zero take the least room. */
  public final void number(long value) throws IOException {
    VarInt.encode((value << 1) ^ (value >> 63), this);
  }

  /** Writes a time, in one byte if it is {@link Times#NEVER}. */
  public final void time(long time) throws IOException {
    flag(time != Times.NEVER);
    if (time != Times.NEVER) {
      number(time);
    }
  }

  public final void flag(boolean value) {
    write(value ? 1 : 0);
  }

  public final void text(String value) throws IOException {
    StringUtf8Coder.of().encode(value, this);
  }

  public final void bytes(byte[] value) throws IOException {
    ByteArrayCoder.of().encode(value, this);
  }

  public final int size() {
    return size;
  }

  /** Returns what was written, and starts afresh. */
  public final byte[] take() {
    byte[] taken = Arrays.copyOf(bytes, size);
    size = 0;
    return taken;
  }
}
