package dev.tidemark.runner.flow;

import java.io.IOException;

/** Records cut into blocks of a size that is quick to read back. No record spans two blocks. */
public final class Records extends Output {
  private static final int BLOCK_BYTES = 256 << 10;

  private final Sink sink;

  /** Takes finished blocks. */
  @FunctionalInterface
  public interface Sink {
    void accept(byte[] block) throws IOException;
  }

  public Records(Sink sink) {
    this.sink = sink;
  }

  public void endRecord() throws IOException {
    if (size() >= BLOCK_BYTES) {
      sink.accept(take());
    }
  }

  /** Ends the last block. */
  public void finish() throws IOException {
    if (size() > 0) {
      sink.accept(take());
    }
  }
}
