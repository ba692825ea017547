package dev.tidemark.dstream.ml;

import java.io.Serializable;

/** An example to learn from. */
public record LabeledPoint(double label, Vector features) implements Serializable {
  /** Reads the text of a point, such as {@code (3.0,[1.0,2.5])}. */
  public static LabeledPoint parse(String text) {
    String point = text.strip();
    int comma = point.indexOf(',');
    String fault = "cannot read \"" + text + "\" as a labelled point such as (3.0,[1.0,2.5])";
    if (!point.startsWith("(") || !point.endsWith(")") || comma < 0) {
      throw new IllegalArgumentException(fault);
    }
    try {
      return new LabeledPoint(
          Double.parseDouble(point.substring(1, comma)),
          Vectors.parse(point.substring(comma + 1, point.length() - 1)));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(fault, e);
    }
  }

  @Override
  public String toString() {
    return "(" + label + "," + features + ")";
  }
}
