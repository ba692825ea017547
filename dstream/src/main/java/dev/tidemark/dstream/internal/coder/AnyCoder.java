package dev.tidemark.dstream.internal.coder;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.beam.sdk.coders.AtomicCoder;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.CoderException;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.util.VarInt;
import org.jspecify.annotations.Nullable;

/**
 * Encodes a value of any class, or null, because a lambda does not tell what it returns. The
 * encoding is a format version, a length and Kryo's bytes. Checkpoints hold it, and know the two
 * coders by their class names.
 */
public abstract class AnyCoder<T> extends AtomicCoder<T> {
  private static final long serialVersionUID = 1;
  private static final int FORMAT = 1;

  private AnyCoder() {}

  /** For rows, values and state. A runner that groups by these compares their bytes. */
  public static <T> Coder<T> values() {
    return new ForValues<>();
  }

  /** For keys: compared with {@code equals}, and refused if {@link Keys#check} refuses them. */
  public static <T> Coder<T> keys() {
    return new ForKeys<>();
  }

  /** For pairs that are about to be grouped. */
  public static <K, V> KvCoder<K, V> pairs() {
    return KvCoder.of(keys(), values());
  }

  abstract Codec codec();

  @Override
  public void encode(@Nullable T value, OutputStream out) throws IOException {
    byte[] bytes = codec().encode(value);
    out.write(FORMAT);
    VarInt.encode(bytes.length, out);
    out.write(bytes);
  }

  @Override
  @SuppressWarnings("unchecked") // The bytes were written from a T.
  public T decode(InputStream in) throws IOException {
    int format = in.read();
    if (format != FORMAT) {
      throw format < 0
          ? new EOFException()
          : new CoderException("a value has format " + format + ", which needs a newer Tidemark");
    }
    return (T) codec().decode(in.readNBytes(VarInt.decodeInt(in)));
  }

  private static final class ForValues<T> extends AnyCoder<T> {
    private static final long serialVersionUID = 1;

    @Override
    Codec codec() {
      return Codec.forValues();
    }
  }

  private static final class ForKeys<T> extends AnyCoder<T> {
    private static final long serialVersionUID = 1;

    @Override
    Codec codec() {
      return Codec.forKeys();
    }

    @Override
    public void encode(@Nullable T key, OutputStream out) throws IOException {
      Keys.check(key);
      super.encode(key, out);
    }

    @Override
    public boolean consistentWithEquals() {
      return true;
    }
  }
}
