package dev.tidemark.dstream.ml;

import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An immutable, dense vector. {@link Vectors} makes one. */
public final class Vector implements Serializable {
  private static final long serialVersionUID = 1;

  final double[] values;

  /** Takes the array over. */
  Vector(double[] values) {
    this.values = values;
  }

  public int size() {
    return values.length;
  }

  public double apply(int index) {
    return values[index];
  }

  public double[] toArray() {
    return values.clone();
  }

  public double dot(Vector other) {
    checkSize(other);
    double sum = 0;
    for (int i = 0; i < values.length; i++) {
      sum += values[i] * other.values[i];
    }
    return sum;
  }

  /** Adds a multiple of this vector to {@code sum}. */
  void addTo(double[] sum, double factor) {
    for (int i = 0; i < values.length; i++) {
      sum[i] += factor * values[i];
    }
  }

  boolean isFinite() {
    for (double value : values) {
      if (!Double.isFinite(value)) {
        return false;
      }
    }
    return true;
  }

  void checkSize(Vector other) {
    if (other.size() != size()) {
      throw new IllegalArgumentException(
          "the vector %s has %d dimensions, where %d are expected"
              .formatted(other, other.size(), size()));
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Vector that && Arrays.equals(values, that.values);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(values);
  }

  @Override
  public String toString() {
    return Arrays.stream(values)
        .mapToObj(String::valueOf)
        .collect(Collectors.joining(",", "[", "]"));
  }
}
