package dev.tidemark.io.source;

import dev.tidemark.io.parse.Feed;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.function.BooleanSupplier;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** The bytes of a file, which may still be growing. */
final class FileFeed implements Feed {
  private final FileChannel channel;
  private final @Nullable InputStream inflated;
  private final BooleanSupplier complete;

  /** Opens the file. At its end, {@code complete} is asked whether that is the end for good. */
  FileFeed(InputFile file, BooleanSupplier complete) throws IOException {
    this.channel = FileChannel.open(Path.of(file.name()));
    this.complete = complete;
    try {
      this.inflated =
          file.isCompressed()
              ? new GZIPInputStream(Channels.newInputStream(channel), 1 << 16)
              : null;
    } catch (IOException e) {
      channel.close();
      throw new IOException("it is not a whole gzip file", e);
    }
  }

  @Override
  public int read(byte[] into, int from, int length) throws IOException {
    if (inflated != null) {
      return inflated.read(into, from, length);
    }
    int read = channel.read(ByteBuffer.wrap(into, from, length));
    return read < 0 && !complete.getAsBoolean() ? 0 : read;
  }

  @Override
  public boolean seek(long offset) throws IOException {
    if (inflated == null) {
      channel.position(offset);
    }
    return inflated == null;
  }

  /** How far into the stored file reading has come. */
  long storedPosition() throws IOException {
    return channel.position();
  }

  @Override
  public void close() throws IOException {
    (inflated == null ? channel : inflated).close();
  }
}
