package dev.tidemark.connectors.kafka;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import org.apache.beam.sdk.coders.AtomicCoder;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.CoderException;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.ListCoder;
import org.apache.beam.sdk.coders.NullableCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.coders.VarLongCoder;
import org.apache.beam.sdk.values.KV;

/**
 * Messages that are written together or not at all.
 *
 * @param sender names the sink for the life of its checkpoints, and no other
 * @param number counts the sender's parcels
 */
record Parcel(String sender, long number, List<KV<byte[], byte[]>> messages) {
  static final Coder<KV<byte[], byte[]>> MESSAGE_CODER =
      KvCoder.of(NullableCoder.of(ByteArrayCoder.of()), NullableCoder.of(ByteArrayCoder.of()));

  /** About what a message takes on the heap, in bytes. */
  static long weight(KV<byte[], byte[]> message) {
    byte[] key = message.getKey();
    byte[] value = message.getValue();
    return 64L + (key == null ? 0 : key.length) + (value == null ? 0 : value.length);
  }

  long weight() {
    return messages.stream().mapToLong(Parcel::weight).sum();
  }

  /** The form in which checkpoints keep a parcel, which every later release must read. */
  static final class ParcelCoder extends AtomicCoder<Parcel> {
    private static final long serialVersionUID = 1L;
    private static final int VERSION = 1;
    private static final Coder<List<KV<byte[], byte[]>>> MESSAGES = ListCoder.of(MESSAGE_CODER);

    @Override
    public void encode(Parcel parcel, OutputStream out) throws IOException {
      out.write(VERSION);
      StringUtf8Coder.of().encode(parcel.sender(), out);
      VarLongCoder.of().encode(parcel.number(), out);
      MESSAGES.encode(parcel.messages(), out);
    }

    @Override
    public Parcel decode(InputStream in) throws IOException {
      int version = in.read();
      if (version != VERSION) {
        throw new CoderException("a newer Tidemark wrote these messages, in format " + version);
      }
      return new Parcel(
          StringUtf8Coder.of().decode(in), VarLongCoder.of().decode(in), MESSAGES.decode(in));
    }
  }
}
