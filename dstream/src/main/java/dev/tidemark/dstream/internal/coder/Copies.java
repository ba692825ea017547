package dev.tidemark.dstream.internal.coder;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * Copies values that two owners would otherwise share. Spark serializes values between steps and
 * batches, so its programs freely change their arguments in place.
 */
public final class Copies {
  private static final int MAX_DEPTH = 8;

  private Copies() {}

  /** A deep copy, or the value itself if nothing in it can change. */
  @SuppressWarnings("unchecked") // Decoded from a T.
  public static <T> T of(T value) {
    if (isImmutable(value)) {
      return value;
    }
    Codec codec = Codec.forValues();
    return (T) codec.decode(codec.encode(value));
  }

  /** Whether a value is known never to change. */
  public static boolean isImmutable(@Nullable Object value) {
    return value instanceof Integer || value instanceof Long || isImmutable(value, 0);
  }

  private static boolean isImmutable(@Nullable Object value, int depth) {
    if (value == null || Fields.isScalar(value.getClass())) {
      return true;
    }
    if (depth > MAX_DEPTH || !Fields.isOpen(value.getClass())) {
      return false;
    }
    for (Field field : Fields.of(value.getClass())) {
      if (!Modifier.isFinal(field.getModifiers())
          || !(field.getType().isPrimitive()
              || isImmutable(Fields.read(field, value), depth + 1))) {
        return false;
      }
    }
    return true;
  }
}
