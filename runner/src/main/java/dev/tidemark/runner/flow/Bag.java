package dev.tidemark.runner.flow;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.util.VarInt;
import org.jspecify.annotations.Nullable;

/**
 * Values in the order added. Nothing is ever overwritten, so a reader's view stays as it was
 * without a copy, and a checkpoint adds only the values that are new to it.
 */
public class Bag {
  private static final Object[] EMPTY = {};

  private @Nullable Object[] values = EMPTY;
  private int size;
  private int saved;

  public final int size() {
    return size;
  }

  public final void add(@Nullable Object value) {
    if (size == values.length) {
      values = Arrays.copyOf(values, size + Math.max(4, size / 2));
    }
    values[size++] = value;
  }

  public final void clear() {
    values = EMPTY;
    size = 0;
    saved = 0;
  }

  /** The values as they are now. */
  public final List<@Nullable Object> view() {
    return new Prefix(values, size);
  }

  /** Makes the next save write every value. */
  public final void forgetSaved() {
    saved = 0;
  }

  /** Writes the values added since the last save, or all of them. */
  public final void save(OutputStream out, Coder<Object> coder, boolean all) throws IOException {
    int kept = all ? 0 : saved;
    VarInt.encode(kept, out);
    VarInt.encode(size - kept, out);
    for (int i = kept; i < size; i++) {
      coder.encode(values[i], out);
    }
    saved = size;
  }

  /** Applies one save to the bag as the saves before it left it. */
  public final void load(InputStream in, Coder<Object> coder) throws IOException {
    if (VarInt.decodeInt(in) == 0) {
      clear();
    }
    for (int left = VarInt.decodeInt(in); left > 0; left--) {
      add(coder.decode(in));
    }
  }

  private static final class Prefix extends AbstractList<@Nullable Object> implements RandomAccess {
    private final @Nullable Object[] values;
    private final int size;

    Prefix(@Nullable Object[] values, int size) {
      this.values = values;
      this.size = size;
    }

    @Override
    public @Nullable Object get(int index) {
      return values[Objects.checkIndex(index, size)];
    }

    @Override
    public int size() {
      return size;
    }
  }
}
