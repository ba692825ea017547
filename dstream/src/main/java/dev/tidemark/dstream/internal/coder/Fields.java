package dev.tidemark.dstream.internal.coder;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What reflection tells about the parts of an object. */
final class Fields {
  private static final Set<Class<?>> SCALARS =
      Set.of(
          String.class,
          Boolean.class,
          Character.class,
          Byte.class,
          Short.class,
          Integer.class,
          Long.class,
          Float.class,
          Double.class,
          BigInteger.class,
          BigDecimal.class,
          UUID.class,
          org.joda.time.Instant.class,
          org.joda.time.Duration.class);

  private static final ClassValue<List<Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          List<Field> fields =
              lineage(type)
                  .flatMap(c -> Arrays.stream(c.getDeclaredFields()))
                  .filter(field -> !Modifier.isStatic(field.getModifiers()))
                  .toList();
          fields.forEach(field -> field.setAccessible(true));
          return fields;
        }
      };

  private static final ClassValue<Boolean> OPEN =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return !type.isArray() && lineage(type).allMatch(c -> !isJdk(c) || c == Number.class);
        }
      };

  private static final ClassValue<Boolean> SCALAR =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return SCALARS.contains(type)
              || Enum.class.isAssignableFrom(type)
              || type.getPackageName().equals("java.time");
        }
      };

  private Fields() {}

  /** Whether a class is a known immutable value with no parts worth looking at. */
  static boolean isScalar(Class<?> type) {
    return SCALAR.get(type);
  }

  static boolean isJdk(Class<?> type) {
    return type.getName().startsWith("java.");
  }

  /** Whether {@link #of} can read all of a class's fields. */
  static boolean isOpen(Class<?> type) {
    return OPEN.get(type);
  }

  /** A class and its superclasses, short of {@code Object} and {@code Record}. */
  static Stream<Class<?>> lineage(Class<?> type) {
    return Stream.<Class<?>>iterate(
        type, c -> c != null && c != Object.class && c != Record.class, Class::getSuperclass);
  }

  static List<Field> of(Class<?> openType) {
    return FIELDS.get(openType);
  }

  static @Nullable Object read(Field field, Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}
