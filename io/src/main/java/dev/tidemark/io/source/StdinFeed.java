package dev.tidemark.io.source;

import dev.tidemark.io.parse.Feed;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Standard input without waiting: a thread reads ahead, since only a read can tell of its end. */
final class StdinFeed implements Feed {
  static final String NAME = "standard input";

  private static final int CHUNK = 1 << 16;

  /** Bytes, or with none the end, for which there may be a reason. */
  private record Chunk(ByteBuffer bytes, @Nullable IOException failure) {}

  private final BlockingQueue<Chunk> chunks = new ArrayBlockingQueue<>(16);
  private final Thread pump;
  private @Nullable Chunk chunk;

  StdinFeed() {
    InputStream in = System.in;
    pump = new Thread(() -> pump(in), "tidemark-stdin");
    pump.setDaemon(true);
    pump.start();
  }

  /** Standard input for a reader that may wait. */
  static Feed blocking() {
    InputStream in = System.in;
    return new Feed() {
      @Override
      public int read(byte[] into, int from, int length) throws IOException {
        return in.read(into, from, length);
      }

      @Override
      public void close() {}
    };
  }

  private void pump(InputStream in) {
    byte[] bytes = new byte[CHUNK];
    try {
      IOException failure = null;
      try {
        for (int read = in.read(bytes); read > 0; read = in.read(bytes)) {
          chunks.put(new Chunk(ByteBuffer.wrap(Arrays.copyOf(bytes, read)), null));
        }
      } catch (IOException e) {
        failure = e;
      }
      chunks.put(new Chunk(ByteBuffer.allocate(0), failure));
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  /** Waits up to {@code nanos} for bytes or the end, and tells whether either came. */
  boolean await(long nanos) {
    try {
      if (chunk == null) {
        chunk = chunks.poll(nanos, TimeUnit.NANOSECONDS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return chunk != null;
  }

  @Override
  public int read(byte[] into, int from, int length) throws IOException {
    if (chunk == null) {
      chunk = chunks.poll();
    }
    if (chunk == null) {
      return 0;
    }
    if (chunk.failure != null) {
      throw chunk.failure;
    }
    ByteBuffer bytes = chunk.bytes;
    if (!bytes.hasRemaining()) {
      return -1;
    }
    int count = Math.min(length, bytes.remaining());
    bytes.get(into, from, count);
    if (!bytes.hasRemaining()) {
      chunk = null;
    }
    return count;
  }

  @Override
  public void close() {
    pump.interrupt();
  }
}
