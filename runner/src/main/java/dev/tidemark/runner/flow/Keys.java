package dev.tidemark.runner.flow;

import org.apache.beam.sdk.coders.Coder;
import org.jspecify.annotations.Nullable;

/**
 * Turns keys into ids, which are equal just when the keys encode alike. Where the coder is
 * consistent with {@code equals} the key is its own id.
 */
public final class Keys {
  private static final Structural NULL = new Structural(null, "null");

  private final Coder<Object> coder;
  private final boolean direct;

  @SuppressWarnings("unchecked")
  public Keys(Coder<?> coder) {
    this.coder = (Coder<Object>) coder;
    this.direct = coder.consistentWithEquals();
  }

  public Coder<Object> coder() {
    return coder;
  }

  public Object id(@Nullable Object key) {
    if (key == null) {
      return NULL;
    }
    return direct ? key : new Structural(key, coder.structuralValue(key));
  }

  public static @Nullable Object key(Object id) {
    return id instanceof Structural structural ? structural.key : id;
  }

  /** A well-mixed hash. It may differ from run to run, so it is never stored. */
  public static int hash(Object id) {
    int hash = id.hashCode() * 0x9E3779B9;
    return hash ^ (hash >>> 16);
  }

  /** Which of {@code groups} key groups owns a hash. It uses the bits that tables do not. */
  public static int group(int hash, int groups) {
    return (int) ((Integer.toUnsignedLong(hash) * groups) >>> 32);
  }

  private static final class Structural {
    final @Nullable Object key;
    final Object structure;

    Structural(@Nullable Object key, Object structure) {
      this.key = key;
      this.structure = structure;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Structural that
          && (key == null) == (that.key == null)
          && structure.equals(that.structure);
    }

    @Override
    public int hashCode() {
      return structure.hashCode();
    }
  }
}
