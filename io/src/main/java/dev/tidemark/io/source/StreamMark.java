package dev.tidemark.io.source;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.beam.sdk.coders.AtomicCoder;
import org.apache.beam.sdk.coders.CoderException;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.io.UnboundedSource;

/**
 * A {@link StreamReader}'s state in a checkpoint.
 *
 * @param watermark the watermark in force
 * @param nextWatermark the one that will be, when the current batch ends
 * @param batchRows how many rows the current batch has
 */
record StreamMark(List<Place> places, long watermark, long nextWatermark, int batchRows)
    implements UnboundedSource.CheckpointMark {

  @Override
  public void finalizeCheckpoint() {}

  @Override
  public String toString() {
    return places.stream()
        .map(place -> place.name() + " at line " + place.line())
        .collect(Collectors.joining(", "));
  }

  /** The stored form, which starts with its version. */
  static final class MarkCoder extends AtomicCoder<StreamMark> {
    private static final long serialVersionUID = 1;
    private static final int VERSION = 1;

    @Override
    public void encode(StreamMark mark, OutputStream stream) throws IOException {
      DataOutputStream out = new DataOutputStream(stream);
      out.writeByte(VERSION);
      out.writeLong(mark.watermark);
      out.writeLong(mark.nextWatermark);
      out.writeInt(mark.batchRows);
      out.writeInt(mark.places.size());
      for (Place place : mark.places) {
        StringUtf8Coder.of().encode(place.name(), out);
        out.writeLong(place.offset());
        out.writeLong(place.line());
        StringUtf8Coder.of().encode(place.identity(), out);
        out.writeLong(place.size());
        out.writeInt(place.headLength());
        out.writeLong(place.head());
      }
    }

    @Override
    public StreamMark decode(InputStream stream) throws IOException {
      DataInputStream in = new DataInputStream(stream);
      int version = in.readUnsignedByte();
      if (version != VERSION) {
        throw new CoderException(
            "the source position has format " + version + ", from a newer release");
      }
      long watermark = in.readLong();
      long nextWatermark = in.readLong();
      int batchRows = in.readInt();
      List<Place> places = new ArrayList<>();
      for (int left = in.readInt(); left > 0; left--) {
        places.add(
            new Place(
                StringUtf8Coder.of().decode(in),
                in.readLong(),
                in.readLong(),
                StringUtf8Coder.of().decode(in),
                in.readLong(),
                in.readInt(),
                in.readLong()));
      }
      return new StreamMark(places, watermark, nextWatermark, batchRows);
    }
  }
}
