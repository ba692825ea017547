package dev.tidemark.dstream.internal.source;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.CoderException;
import org.apache.beam.sdk.coders.StructuredCoder;
import org.apache.beam.sdk.io.UnboundedSource.CheckpointMark;
import org.apache.beam.sdk.util.VarInt;
import org.jspecify.annotations.Nullable;

/** Where a reader stands: the first batch that it has not closed, and its place in its input. */
record Mark<P>(long batch, @Nullable P place) implements CheckpointMark {
  private static final int FORMAT = 1;

  /** A source with nothing to remember may have no coder for it, and gets null back. */
  static <P> Coder<Mark<P>> coder(@Nullable Coder<P> place) {
    return new MarkCoder<>(place);
  }

  @Override
  public void finalizeCheckpoint() throws IOException {
    if (place instanceof CheckpointMark mark) {
      mark.finalizeCheckpoint();
    }
  }

  private static final class MarkCoder<P> extends StructuredCoder<Mark<P>> {
    private static final long serialVersionUID = 1;

    private final @Nullable Coder<P> place;

    MarkCoder(@Nullable Coder<P> place) {
      this.place = place;
    }

    @Override
    public void encode(Mark<P> mark, OutputStream out) throws IOException {
      out.write(FORMAT);
      VarInt.encode(mark.batch(), out);
      if (place != null) {
        place.encode(mark.place(), out);
      }
    }

    @Override
    public Mark<P> decode(InputStream in) throws IOException {
      int format = in.read();
      if (format != FORMAT) {
        throw new CoderException(
            "a source's position has format " + format + ", which needs a newer Tidemark");
      }
      return new Mark<>(VarInt.decodeLong(in), place == null ? null : place.decode(in));
    }

    @Override
    public List<? extends Coder<?>> getCoderArguments() {
      return place == null ? List.of() : List.of(place);
    }

    @Override
    public void verifyDeterministic() throws NonDeterministicException {
      verifyDeterministic(
          this, "its place must be deterministic", List.<Coder<?>>copyOf(getCoderArguments()));
    }
  }
}
