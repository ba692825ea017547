package dev.tidemark.io.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import org.apache.beam.sdk.coders.AtomicCoder;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.util.VarInt;
import org.jspecify.annotations.Nullable;

/** A formatted row, with what it is sorted by: its key, then its pane, then its text. */
final class Line implements Comparable<Line> {
  /**
   * Sent through every sink and never written, so that a job with no results still has a header.
   */
  static final Line MARKER = new Line(new byte[0], -1, new byte[0]);

  static final Coder<Line> CODER = new LineCoder();

  final byte[] key;

  /** The index of the row's pane: of two results for one key, the later has the greater. */
  final long pane;

  final byte[] text;

  Line(byte[] key, long pane, byte[] text) {
    this.key = key;
    this.pane = pane;
    this.text = text;
  }

  boolean isMarker() {
    return pane < 0;
  }

  /** Roughly what it takes on the heap, in a list. */
  int heapBytes() {
    return key.length + text.length + 84;
  }

  @Override
  public int compareTo(Line other) {
    int order = Arrays.compareUnsigned(key, other.key);
    if (order == 0) {
      order = Long.compare(pane, other.pane);
    }
    return order != 0 ? order : Arrays.compareUnsigned(text, other.text);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Line that && compareTo(that) == 0;
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(text);
  }

  @Override
  public String toString() {
    return new String(text, UTF_8);
  }

  private static final class LineCoder extends AtomicCoder<Line> {
    private static final long serialVersionUID = 1;

    @Override
    public void encode(Line line, OutputStream out) throws IOException {
      VarInt.encode(line.pane, out);
      ByteArrayCoder.of().encode(line.key, out);
      ByteArrayCoder.of().encode(line.text, out);
    }

    @Override
    public Line decode(InputStream in) throws IOException {
      long pane = VarInt.decodeLong(in);
      return new Line(ByteArrayCoder.of().decode(in), pane, ByteArrayCoder.of().decode(in));
    }
  }
}
