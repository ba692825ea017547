package dev.tidemark.dstream.ml;

import java.io.Serializable;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Least squares by gradient descent, with a step that shrinks as the root of the iteration.
 *
 * @param fraction the share of the batch that each iteration samples
 * @param tolerance the relative change of the model below which it stops early
 */
record GradientDescent(
    double stepSize, int iterations, double fraction, double tolerance, boolean fitsIntercept)
    implements Serializable {

  LinearRegressionModel improve(LinearRegressionModel start, List<LabeledPoint> points) {
    for (LabeledPoint point : points) {
      if (!Double.isFinite(point.label()) || !point.features().isFinite()) {
        throw new IllegalArgumentException("cannot train on the point " + point);
      }
    }
    LinearRegressionModel model = start;
    SplittableRandom random = new SplittableRandom(points.size());
    for (int iteration = 1; iteration <= iterations; iteration++) {
      List<LabeledPoint> sample =
          fraction == 1
              ? points
              : points.stream().filter(point -> random.nextDouble() < fraction).toList();
      if (sample.isEmpty()) {
        continue;
      }
      LinearRegressionModel previous = model;
      model = step(model, sample, stepSize / Math.sqrt(iteration));
      if (hasConverged(previous, model)) {
        break;
      }
    }
    return model;
  }

  private LinearRegressionModel step(
      LinearRegressionModel model, List<LabeledPoint> sample, double size) {
    double[] weights = model.weights().toArray();
    double intercept = model.intercept();
    for (LabeledPoint point : sample) {
      double change = size * (point.label() - model.predict(point.features())) / sample.size();
      point.features().addTo(weights, change);
      intercept += fitsIntercept ? change : 0;
    }
    Vector moved = new Vector(weights);
    if (!Double.isFinite(moved.dot(moved) + intercept)) {
      throw new IllegalStateException(
          "the regression diverged; lower the step size from "
              + stepSize
              + " or scale the features");
    }
    return new LinearRegressionModel(moved, intercept);
  }

  private boolean hasConverged(LinearRegressionModel before, LinearRegressionModel after) {
    double moved =
        Math.hypot(
            Math.sqrt(Vectors.sqdist(before.weights(), after.weights())),
            after.intercept() - before.intercept());
    double size = Math.hypot(Math.sqrt(after.weights().dot(after.weights())), after.intercept());
    return moved < tolerance * Math.max(size, 1);
  }
}
