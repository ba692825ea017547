package dev.tidemark.runner.flow;

import java.io.IOException;
import java.io.InputStream;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.util.VarInt;

/** Reads what an {@link Output} wrote. */
public final class Input extends InputStream {
  private final byte[] bytes;
  private int position;

  public Input(byte[] bytes) {
    this.bytes = bytes;
  }

  @Override
  public int read() {
    return position < bytes.length ? bytes[position++] & 0xFF : -1;
  }

  @Override
  public int read(byte[] to, int offset, int length) {
    int count = Math.min(length, available());
    System.arraycopy(bytes, position, to, offset, count);
    position += count;
    return count == 0 && length > 0 ? -1 : count;
  }

  @Override
  public int available() {
    return bytes.length - position;
  }

  /** All the bytes, read or not. */
  public byte[] all() {
    return bytes;
  }

  public long number() throws IOException {
    long zigzag = VarInt.decodeLong(this);
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  public int count() throws IOException {
    return Math.toIntExact(number());
  }

  public long time() throws IOException {
    return flag() ? number() : Times.NEVER;
  }

  public boolean flag() {
    return read() == 1;
  }

  public String text() throws IOException {
    return StringUtf8Coder.of().decode(this);
  }

  public byte[] bytes() throws IOException {
    return ByteArrayCoder.of().decode(this);
  }
}
