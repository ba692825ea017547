package dev.tidemark.connectors.log;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.beam.sdk.coders.AtomicCoder;
import org.apache.beam.sdk.coders.CoderException;
import org.joda.time.Instant;

/** The stored form of a {@link LogMark}, which every later release must read. */
final class LogMarkCoder extends AtomicCoder<LogMark> {
  private static final long serialVersionUID = 1L;
  private static final int VERSION = 1;

  @Override
  public void encode(LogMark mark, OutputStream stream) throws IOException {
    DataOutputStream out = new DataOutputStream(stream);
    out.writeByte(VERSION);
    out.writeLong(mark.watermark.getMillis());
    out.writeInt(mark.partitions.size());
    for (var partition : mark.partitions.entrySet()) {
      out.writeUTF(partition.getKey());
      out.writeUTF(partition.getValue().position());
      out.writeLong(partition.getValue().watermark().getMillis());
      out.writeBoolean(partition.getValue().ended());
    }
  }

  @Override
  public LogMark decode(InputStream stream) throws IOException {
    DataInputStream in = new DataInputStream(stream);
    int version = in.readUnsignedByte();
    if (version != VERSION) {
      throw new CoderException("a newer Tidemark wrote these positions, in format " + version);
    }
    Instant watermark = Instant.ofEpochMilli(in.readLong());
    SortedMap<String, LogMark.Entry> partitions = new TreeMap<>();
    for (int left = in.readInt(); left > 0; left--) {
      partitions.put(
          in.readUTF(),
          new LogMark.Entry(in.readUTF(), Instant.ofEpochMilli(in.readLong()), in.readBoolean()));
    }
    return new LogMark(watermark, partitions);
  }
}
