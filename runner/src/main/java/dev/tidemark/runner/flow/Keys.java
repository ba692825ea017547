package dev.tidemark.runner.flow;

import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.CoderException;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.SchemaCoder;
import org.apache.beam.sdk.util.CoderUtils;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/**
 * Turns keys into ids, which are equal just when the keys encode alike. Where the coder is
 * consistent with {@code equals} the key is its own id.
 */
public final class Keys {
  public static final byte NO_FAMILY = 0;

  private static final byte INTEGERS = 1;
  private static final byte SMALL_LONGS = 2;
  private static final int FACTOR = 0x01000193;
  private static final Structural NULL = new Structural(null, new Object[0]);

  /** The field types whose values are equal just when they encode alike. */
  private static final Set<Schema.TypeName> PLAIN_FIELDS =
      EnumSet.of(
          Schema.TypeName.STRING,
          Schema.TypeName.BOOLEAN,
          Schema.TypeName.BYTE,
          Schema.TypeName.INT16,
          Schema.TypeName.INT32,
          Schema.TypeName.INT64);

  /** On Java 17 a test for an interface that fails takes longer than the rest of a row's way. */
  private static final ClassValue<Boolean> LISTS =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return List.class.isAssignableFrom(type);
        }
      };

  private final Coder<Object> coder;
  private final boolean direct;

  /** Not null if keys are Rows of plain fields. */
  private final @Nullable Schema plainRows;

  private final boolean hasRows;

  @SuppressWarnings("unchecked")
  public Keys(Coder<?> coder) {
    this.coder = (Coder<Object>) coder;
    // Rows that differ only in their fields' names encode alike, yet are not equal.
    this.hasRows = hasRows(coder);
    this.direct = coder.consistentWithEquals() && !hasRows;
    this.plainRows =
        coder instanceof SchemaCoder<?> rows
                && rows.getEncodedTypeDescriptor().getRawType() == Row.class
                && rows.getSchema().getFields().stream()
                    .allMatch(field -> PLAIN_FIELDS.contains(field.getType().getTypeName()))
            ? rows.getSchema()
            : null;
  }

  private static boolean hasRows(Coder<?> coder) {
    return coder instanceof SchemaCoder
        || coder.getCoderArguments().stream().anyMatch(Keys::hasRows);
  }

  public Coder<Object> coder() {
    return coder;
  }

  public Object id(@Nullable Object key) {
    if (key == null) {
      return NULL;
    }
    return direct ? key : structural(key);
  }

  private Structural structural(Object key) {
    if (plainRows != null) {
      Row row = (Row) key;
      @Nullable Object[] values = new Object[plainRows.getFieldCount()];
      for (int field = 0; field < values.length; field++) {
        values[field] = row.getValue(field);
      }
      boolean own = Objects.equals(row.getSchema(), plainRows);
      return new Structural(own ? key : Row.withSchema(plainRows).attachValues(values), values);
    }
    try {
      if (!hasRows) {
        return new Structural(key, new Object[] {coder.structuralValue(key)});
      }
      byte[] bytes = CoderUtils.encodeToByteArray(coder, key);
      boolean foreign =
          key instanceof Row row
              && coder instanceof SchemaCoder<?> rows
              && !row.getSchema().equals(rows.getSchema());
      return new Structural(
          foreign ? CoderUtils.decodeFromByteArray(coder, bytes) : key,
          new Object[] {ByteBuffer.wrap(bytes)});
    } catch (CoderException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  public static @Nullable Object key(Object id) {
    return id instanceof Structural structural ? structural.key : id;
  }

  /** A well-mixed hash. It may differ from run to run, so it is never stored. */
  public static int hash(Object id) {
    int hash = code(id) * 0x9E3779B9;
    return hash ^ (hash >>> 16);
  }

  /**
   * Like {@code hashCode}, but with a large factor. The JDK's and Beam's give keys of several small
   * numbers, such as the cells of a grid, a few hundred codes for a million keys.
   */
  private static int code(@Nullable Object key) {
    if (key instanceof Long number) {
      return number.intValue() + (int) (number >>> Integer.SIZE) * FACTOR;
    } else if (key instanceof String || key instanceof Integer || key instanceof Structural) {
      return key.hashCode();
    } else if (key instanceof KV<?, ?> pair) {
      return code(pair.getKey()) * FACTOR + code(pair.getValue());
    }
    return key != null && LISTS.get(key.getClass())
        ? codeOfAll(((List<?>) key).toArray())
        : Objects.hashCode(key);
  }

  private static int codeOfAll(@Nullable Object[] parts) {
    int code = 0;
    for (Object part : parts) {
      code = code * FACTOR + code(part);
    }
    return code;
  }

  /**
   * Ids of one family are equal just when their hashes are, so a look-up need not fetch them.
   * Integers are a family, and so are the Longs that fit in 32 bits.
   */
  public static byte family(Object id) {
    if (id instanceof Long number) {
      return number >>> Integer.SIZE == 0 ? SMALL_LONGS : NO_FAMILY;
    }
    return id instanceof Integer ? INTEGERS : NO_FAMILY;
  }

  /** Loads what comparing with an id needs. See {@link Preload}. */
  public static int preload(@Nullable Object id) {
    if (id instanceof String text) {
      return text.length();
    }
    return id instanceof Structural structural ? structural.parts.length : 0;
  }

  /** Which of {@code groups} key groups owns a hash. It uses the bits that tables do not. */
  public static int group(int hash, int groups) {
    return (int) ((Integer.toUnsignedLong(hash) * groups) >>> 32);
  }

  private static final class Structural {
    final @Nullable Object key;
    final @Nullable Object[] parts;

    Structural(@Nullable Object key, @Nullable Object[] parts) {
      this.key = key;
      this.parts = parts;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Structural that
          && (key == null) == (that.key == null)
          && Arrays.equals(parts, that.parts);
    }

    @Override
    public int hashCode() {
      return codeOfAll(parts);
    }
  }
}
