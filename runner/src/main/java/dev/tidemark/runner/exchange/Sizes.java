package dev.tidemark.runner.exchange;

import java.io.IOException;
import java.io.OutputStream;
import org.apache.beam.sdk.coders.Coder;
import org.jspecify.annotations.Nullable;

/** Guesses the heap that a value takes from the length of its encoding. */
public final class Sizes {
  private Sizes() {}

  public static long encoded(Coder<Object> coder, @Nullable Object value) throws IOException {
    long[] count = new long[1];
    coder.encode(
        value,
        new OutputStream() {
          @Override
          public void write(int ignored) {
            count[0]++;
          }

          @Override
          public void write(byte[] bytes, int offset, int length) {
            count[0] += length;
          }
        });
    return count[0];
  }

  /** Headers and references make small objects many times their encoding, large ones less. */
  public static long onHeap(long encoded) {
    return 32 + 2 * encoded + 2 * Math.min(encoded, 32);
  }
}
