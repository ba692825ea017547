package dev.tidemark.dstream;

import java.io.Serializable;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A value or none. Like Spark's, it has the method names of both the JDK's and Guava's. */
public final class Optional<T> implements Serializable {
  private static final long serialVersionUID = 1;

  private final @Nullable T value;

  private Optional(@Nullable T value) {
    this.value = value;
  }

  public static <T> Optional<T> empty() {
    return new Optional<>(null);
  }

  public static <T> Optional<T> absent() {
    return empty();
  }

  public static <T> Optional<T> of(T value) {
    return new Optional<>(Objects.requireNonNull(value));
  }

  public static <T> Optional<T> ofNullable(@Nullable T value) {
    return new Optional<>(value);
  }

  public static <T> Optional<T> fromNullable(@Nullable T value) {
    return ofNullable(value);
  }

  public boolean isPresent() {
    return value != null;
  }

  public T get() {
    if (value == null) {
      throw new NoSuchElementException("the Optional is empty");
    }
    return value;
  }

  public T orElse(T other) {
    return value == null ? other : value;
  }

  public T or(T other) {
    return orElse(other);
  }

  public @Nullable T orNull() {
    return value;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Optional<?> that && Objects.equals(value, that.value);
  }

  @Override
  public int hashCode() {
    return Objects.hashCode(value);
  }

  @Override
  public String toString() {
    return value == null ? "Optional.empty" : "Optional[" + value + "]";
  }
}
