package dev.tidemark.dstream.ml;

import java.io.Serializable;

/** A linear function of the features. */
public record LinearRegressionModel(Vector weights, double intercept) implements Serializable {
  public double predict(Vector features) {
    return weights.dot(features) + intercept;
  }
}
