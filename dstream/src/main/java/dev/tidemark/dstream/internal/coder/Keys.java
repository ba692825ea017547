package dev.tidemark.dstream.internal.coder;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The rules for keys. One runner groups by {@code equals} and another by encoded bytes, so a key is
 * safe only if the two agree.
 */
public final class Keys {
  private static final int MAX_DEPTH = 32;

  private static final ClassValue<Boolean> HAS_EQUALITY =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          try {
            return type.getMethod("equals", Object.class).getDeclaringClass() != Object.class
                && type.getMethod("hashCode").getDeclaringClass() != Object.class;
          } catch (NoSuchMethodException e) {
            throw new IllegalStateException(e);
          }
        }
      };

  private Keys() {}

  /**
   * Returns if {@code key} can be grouped safely.
   *
   * @throws IllegalArgumentException with the reason, if not
   */
  public static void check(@Nullable Object key) {
    if (key == null || key instanceof String) {
      return;
    }
    String fault = faultIn(key, 0);
    if (fault != null) {
      throw new IllegalArgumentException(
          "cannot group by a key of type " + key.getClass().getTypeName() + ": it " + fault);
    }
  }

  /** A hash that is the same in every JVM, which an enum's {@code hashCode} is not. */
  public static int stableHash(@Nullable Object key) {
    if (key instanceof String || key instanceof Integer || key instanceof Long) {
      return key.hashCode();
    }
    check(key);
    return Arrays.hashCode(Codec.forKeys().encode(key));
  }

  private static @Nullable String faultIn(@Nullable Object part, int depth) {
    if (part == null || Fields.isScalar(part.getClass()) || part instanceof Date) {
      return null;
    }
    Class<?> type = part.getClass();
    if (depth > MAX_DEPTH) {
      return "refers to itself, or nests more than " + MAX_DEPTH + " deep";
    }
    if (type.isArray()) {
      return "is an array, and arrays are equal only to themselves; use a List or a String";
    }
    if (part instanceof Optional<?> optional) {
      return faultIn(optional.orElse(null), depth + 1);
    }
    if (part instanceof List<?> list) {
      for (Object item : list) {
        String fault = faultIn(item, depth + 1);
        if (fault != null) {
          return "has an item that " + fault;
        }
      }
      return null;
    }
    if (part instanceof Collection || part instanceof Map) {
      return "is a set, map or queue, and equal ones can differ in order; use a sorted List";
    }
    if (!HAS_EQUALITY.get(type)) {
      return "does not override both equals and hashCode; make " + type.getName() + " a record";
    }
    return Fields.isOpen(type)
        ? faultInFields(part, depth)
        : "is a JDK class that can encode equal values differently; use its text";
  }

  private static @Nullable String faultInFields(Object part, int depth) {
    for (Field field : Fields.of(part.getClass())) {
      if (Modifier.isTransient(field.getModifiers())) {
        continue;
      }
      Object value = Fields.read(field, part);
      String fault =
          value instanceof List && !field.getType().isAssignableFrom(ArrayList.class)
              ? "is declared as a " + field.getType().getName() + "; declare it as a List"
              : faultIn(value, depth + 1);
      if (fault != null) {
        return "has a field " + field.getName() + " that " + fault;
      }
    }
    return null;
  }
}
