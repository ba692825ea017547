package dev.tidemark.io.source;

import dev.tidemark.io.parse.Decoder;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Reads standard input as it comes. */
final class StdinCursor implements Cursor {
  /**
   * How long a batch that is not full waits for more, in all. A file sent through a pipe thus gives
   * the batches of its replay, and typed rows still come out at once.
   */
  private static final long PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  record Stdin() implements Opener {
    @Override
    public Cursor open(Decoders decoders, @Nullable List<Place> places) {
      return new StdinCursor(decoders, places);
    }

    @Override
    public String toString() {
      return StdinFeed.NAME;
    }
  }

  private final StdinFeed feed = new StdinFeed();
  private final Decoder decoder;
  private long patience;
  private boolean finished;

  private StdinCursor(Decoders decoders, @Nullable List<Place> places) {
    decoder = decoders.open(StdinFeed.NAME, feed);
    if (places != null) {
      Warnings.log(
          "standard input cannot replay: rows read after the last checkpoint are lost unless they are sent again");
      decoder.assumeHeader(places.get(0).identity());
    }
  }

  @Override
  public @Nullable Object next(boolean midBatch) {
    if (!midBatch) {
      patience = PATIENCE_NANOS;
    }
    while (true) {
      Object record = decoder.next(Long.MAX_VALUE);
      if (record != null) {
        return record;
      }
      finished = decoder.isExhausted();
      if (finished && !midBatch) {
        decoder.checkColumnsSeen();
      }
      long start = System.nanoTime();
      if (finished || !midBatch || patience <= 0 || !feed.await(patience)) {
        return null;
      }
      patience -= System.nanoTime() - start;
    }
  }

  @Override
  public boolean isFinished() {
    return finished;
  }

  @Override
  public List<Place> places() {
    return List.of(
        Place.of(
            StdinFeed.NAME,
            decoder.offset(),
            decoder.line(),
            Objects.requireNonNullElse(decoder.header(), "")));
  }

  @Override
  public long bytesRead() {
    return decoder.offset();
  }

  @Override
  public void close() throws IOException {
    decoder.close();
  }

  @Override
  public String toString() {
    return StdinFeed.NAME;
  }
}
