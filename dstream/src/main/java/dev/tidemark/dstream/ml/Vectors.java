package dev.tidemark.dstream.ml;

import java.util.Arrays;

/** Makes {@link Vector}s. */
public final class Vectors {
  private Vectors() {}

  public static Vector dense(double... values) {
    return new Vector(values.clone());
  }

  public static Vector zeros(int size) {
    return new Vector(new double[size]);
  }

  /** Reads the text of a vector, such as {@code [1.0,2.5]}. */
  public static Vector parse(String text) {
    String list = text.strip();
    String fault = "cannot read \"" + text + "\" as a vector such as [1.0,2.5]";
    if (!list.startsWith("[") || !list.endsWith("]")) {
      throw new IllegalArgumentException(fault);
    }
    try {
      String[] numbers = list.substring(1, list.length() - 1).split(",", -1);
      return new Vector(Arrays.stream(numbers).mapToDouble(Double::parseDouble).toArray());
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(fault, e);
    }
  }

  /** The squared Euclidean distance. */
  public static double sqdist(Vector a, Vector b) {
    a.checkSize(b);
    double sum = 0;
    for (int i = 0; i < a.values.length; i++) {
      double difference = a.values[i] - b.values[i];
      sum += difference * difference;
    }
    return sum;
  }
}
