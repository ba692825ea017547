package dev.tidemark.io.aggregate;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.AbstractMap;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.CustomCoder;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.SchemaCoder;
import org.jspecify.annotations.Nullable;

/**
 * The values of a row's key columns. It is a map so that views can name them, and cheap to hash.
 */
final class GroupKey extends AbstractMap<String, @Nullable Object> {
  private final List<String> names;
  private final @Nullable Object[] values;
  private final int hash;

  GroupKey(List<String> names, @Nullable Object[] values) {
    this.names = names;
    this.values = values;
    int code = 0;
    for (Object value : values) {
      // With the JDK's factor of 31, keys of several small numbers would share few codes.
      code = code * 0x01000193 + Objects.hashCode(value);
    }
    this.hash = code;
  }

  @Nullable Object value(int column) {
    return values[column];
  }

  @Override
  public Set<Entry<String, @Nullable Object>> entrySet() {
    Set<Entry<String, @Nullable Object>> entries = new LinkedHashSet<>();
    for (int i = 0; i < values.length; i++) {
      entries.add(new SimpleImmutableEntry<>(names.get(i), values[i]));
    }
    return entries;
  }

  /** Keys are only compared with the other keys of their aggregation, so the names do not count. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof GroupKey that
        && hash == that.hash
        && Arrays.equals(values, that.values);
  }

  @Override
  public int hashCode() {
    return hash;
  }

  /** Encodes keys. With no key columns the key is null, and takes no bytes. */
  static final class KeyCoder extends CustomCoder<@Nullable GroupKey> {
    private static final long serialVersionUID = 1;

    private final List<String> names;
    private final List<Coder<Object>> coders;

    KeyCoder(List<Schema.Field> fields) {
      this.names = fields.stream().map(Schema.Field::getName).toList();
      this.coders =
          fields.stream()
              .map(field -> SchemaCoder.<Object>coderForFieldType(field.getType()))
              .toList();
    }

    @Override
    public void encode(@Nullable GroupKey key, OutputStream out) throws IOException {
      for (int i = 0; i < coders.size(); i++) {
        coders.get(i).encode(requireNonNull(key).values[i], out);
      }
    }

    @Override
    public @Nullable GroupKey decode(InputStream in) throws IOException {
      @Nullable Object[] values = new Object[coders.size()];
      for (int i = 0; i < values.length; i++) {
        values[i] = coders.get(i).decode(in);
      }
      return values.length == 0 ? null : new GroupKey(names, values);
    }

    /** Values are put in a canonical form before they enter a key. */
    @Override
    public void verifyDeterministic() {}

    @Override
    public boolean consistentWithEquals() {
      return true;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof KeyCoder that
          && names.equals(that.names)
          && coders.equals(that.coders);
    }

    @Override
    public int hashCode() {
      return names.hashCode();
    }

    @Override
    public String toString() {
      return "key " + names;
    }
  }
}
