package dev.tidemark.runner.window;

import dev.tidemark.runner.exchange.Sizes;
import dev.tidemark.runner.exchange.SpillSpace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;

/** Guesses the heap that some cells take, and claims it from the job's memory. */
final class Footprint {
  /** A cell and its place in a table. */
  private static final int CELL_BYTES = 80;

  /** So many cells are enough to tell. */
  static final int SAMPLE = 4;

  private final Coder<Object> keyCoder;
  private final Fold fold;
  private final SpillSpace.Share share;
  private long bytes;

  Footprint(Grouping grouping, Fold fold, SpillSpace space) {
    this.keyCoder = grouping.keys.coder();
    this.fold = fold;
    this.share = space.shareForState();
  }

  /** Whether {@code count} cells like those of {@code sample} are too many to keep. */
  boolean exceeded(long count, List<Cell> sample) {
    try {
      long keyBytes = sample.isEmpty() ? 0 : Sizes.encoded(keyCoder, sample.get(0).key());
      bytes = count * (CELL_BYTES + Sizes.onHeap(keyBytes)) + fold.heapBytes(count, sample);
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
    return share.set(bytes);
  }

  long bytes() {
    return bytes;
  }

  void release() {
    bytes = 0;
    share.set(0);
  }
}
