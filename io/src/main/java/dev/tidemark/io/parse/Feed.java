package dev.tidemark.io.parse;

import java.io.Closeable;
import java.io.IOException;
import org.apache.beam.sdk.annotations.Internal;

/** A supply of bytes. */
@Internal
public interface Feed extends Closeable {
  /** Reads some bytes. It returns 0 if there are none for now, and -1 if none will come. */
  int read(byte[] into, int from, int length) throws IOException;

  /** Moves to {@code offset}, or returns false if this feed can only be read through. */
  default boolean seek(long offset) throws IOException {
    return false;
  }
}
