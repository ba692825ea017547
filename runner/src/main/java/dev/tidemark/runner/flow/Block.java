package dev.tidemark.runner.flow;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.zip.CRC32C;

/** A checksummed stretch of a file that is never changed. */
public record Block(Path file, long offset, int length, int checksum) {
  public static int checksum(byte[] bytes, int length) {
    CRC32C crc = new CRC32C();
    crc.update(bytes, 0, length);
    return (int) crc.getValue();
  }

  /** Writes {@code bytes} at the end of {@code file}, which {@code channel} has open. */
  public static Block append(Path file, FileChannel channel, byte[] bytes) throws IOException {
    long offset = channel.position();
    for (ByteBuffer buffer = ByteBuffer.wrap(bytes); buffer.hasRemaining(); ) {
      channel.write(buffer);
    }
    return new Block(file, offset, bytes.length, checksum(bytes, bytes.length));
  }

  public Input read() throws IOException {
    byte[] bytes = new byte[length];
    try (java.io.RandomAccessFile in = new java.io.RandomAccessFile(file.toFile(), "r")) {
      in.seek(offset);
      in.readFully(bytes);
    } catch (EOFException e) {
      throw new IOException(file + " is cut short", e);
    }
    if (checksum(bytes, length) != checksum) {
      throw new IOException(file + " has a wrong checksum at byte " + offset);
    }
    return new Input(bytes);
  }
}
