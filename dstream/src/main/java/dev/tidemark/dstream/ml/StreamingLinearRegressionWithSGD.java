package dev.tidemark.dstream.ml;

import dev.tidemark.dstream.JavaDStream;
import dev.tidemark.dstream.JavaPairDStream;
import dev.tidemark.dstream.Tuple2;

/** Linear regression that runs gradient descent on each batch. Checkpoints hold its model. */
public final class StreamingLinearRegressionWithSGD {
  private final Learner<LinearRegressionModel> learner = new Learner<>();
  private double stepSize = 0.1;
  private int iterations = 50;
  private double fraction = 1;
  private double tolerance = 0.001;
  private boolean fitsIntercept;

  public StreamingLinearRegressionWithSGD setInitialWeights(Vector weights) {
    learner.startFrom(new LinearRegressionModel(weights, 0));
    return this;
  }

  /** The first step in each batch, 0.1 unless set. */
  public StreamingLinearRegressionWithSGD setStepSize(double stepSize) {
    this.stepSize = checked(stepSize, stepSize > 0, "Step size must be positive");
    return this;
  }

  /** The most steps in each batch, 50 unless set. */
  public StreamingLinearRegressionWithSGD setNumIterations(int iterations) {
    this.iterations = checked(iterations, iterations > 0, "Number of iterations must be positive");
    return this;
  }

  /** The share of the batch that each step samples, 1 unless set. */
  public StreamingLinearRegressionWithSGD setMiniBatchFraction(double fraction) {
    this.fraction = checked(fraction, fraction > 0 && fraction <= 1, "Fraction must be in (0, 1]");
    return this;
  }

  /** The relative change below which a batch takes no more steps, 0.001 unless set. */
  public StreamingLinearRegressionWithSGD setConvergenceTol(double tolerance) {
    this.tolerance = checked(tolerance, tolerance >= 0, "Tolerance must not be negative");
    return this;
  }

  /** Whether to learn an intercept, which is otherwise 0. */
  public StreamingLinearRegressionWithSGD setIntercept(boolean fitsIntercept) {
    this.fitsIntercept = fitsIntercept;
    return this;
  }

  /** Updates the model in every batch, with the settings made so far. It counts as an output. */
  public void trainOn(JavaDStream<LabeledPoint> points) {
    learner.trainOn(
        points,
        new GradientDescent(stepSize, iterations, fraction, tolerance, fitsIntercept)::improve);
  }

  public JavaDStream<Double> predictOn(JavaDStream<Vector> features) {
    return learner.predictOn(features, LinearRegressionModel::predict);
  }

  public <K> JavaPairDStream<K, Double> predictOnValues(JavaPairDStream<K, Vector> features) {
    return JavaPairDStream.fromJavaDStream(
        learner.predictOn(
            features, (model, pair) -> new Tuple2<>(pair._1, model.predict(pair._2))));
  }

  /** The model after each batch. */
  public JavaDStream<LinearRegressionModel> models() {
    return learner.models();
  }

  /** The model after the last batch that was output in this JVM. */
  public LinearRegressionModel latestModel() {
    return learner.latest();
  }

  private static <N extends Number> N checked(N value, boolean valid, String rule) {
    if (!valid) {
      throw new IllegalArgumentException(rule + " but got " + value);
    }
    return value;
  }
}
