package dev.tidemark.connectors.log;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/** Fetches on a thread of its own, a few fetches ahead, so that the reader never waits. */
final class Prefetcher implements AutoCloseable {
  private static final int FETCHES_AHEAD = 4;
  private static final long CLOSE_MILLIS = 5_000;

  /** The slices of one fetch, and when they came. */
  record Fetch(List<Slice> slices, Instant at) {}

  private final BlockingQueue<Fetch> queue = new ArrayBlockingQueue<>(FETCHES_AHEAD);
  private final Cursor cursor;
  private final Thread thread = new Thread(this::fetchUntilClosed, "tidemark-fetch");
  private volatile boolean closed;
  private volatile @Nullable Throwable failure;

  private Prefetcher(Cursor cursor) {
    this.cursor = cursor;
  }

  /** Takes over the cursor. The first fetch is ready when this returns. */
  static Prefetcher start(Cursor cursor) throws InterruptedException {
    Prefetcher prefetcher = new Prefetcher(cursor);
    try {
      prefetcher.queue.add(new Fetch(cursor.fetch(), Instant.now()));
    } catch (InterruptedException | RuntimeException e) {
      cursor.close();
      throw e;
    }
    prefetcher.thread.setDaemon(true);
    prefetcher.thread.start();
    return prefetcher;
  }

  /** Returns the next fetch if one is ready, or throws what ended the fetching. */
  @Nullable Fetch poll() throws IOException {
    Throwable cause = failure;
    Fetch next = queue.poll();
    if (next == null && cause != null) {
      throw new IOException(cause.getMessage(), cause);
    }
    return next;
  }

  private void fetchUntilClosed() {
    try (cursor) {
      while (!closed) {
        List<Slice> slices = cursor.fetch();
        if (!slices.isEmpty()) {
          queue.put(new Fetch(slices, Instant.now()));
        }
      }
    } catch (Throwable e) {
      failure = e;
    }
  }

  /** Does not interrupt, so that the cursor can finish its last acknowledgement. */
  @Override
  public void close() {
    closed = true;
    queue.clear();
    try {
      thread.join(CLOSE_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
