package dev.tidemark.dstream.ml;

import dev.tidemark.dstream.JavaDStream;
import dev.tidemark.dstream.JavaPairDStream;
import dev.tidemark.dstream.Tuple2;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.DoubleStream;

/** K-means that learns batch by batch, and can forget. Checkpoints hold its model. */
public final class StreamingKMeans {
  private final Learner<StreamingKMeansModel> learner = new Learner<>();
  private int k = 2;
  private double decay = 1;
  private boolean decaysByPoint;

  /** The number of clusters, 2 unless set. */
  public StreamingKMeans setK(int k) {
    if (k < 1) {
      throw new IllegalArgumentException("Number of clusters must be positive but got " + k);
    }
    this.k = k;
    return this;
  }

  /** The share of their weight that older points keep in each batch: 1, the default, is all. */
  public StreamingKMeans setDecayFactor(double decay) {
    if (!(decay >= 0 && decay <= 1)) {
      throw new IllegalArgumentException("Decay factor must be from 0 to 1 but got " + decay);
    }
    this.decay = decay;
    return this;
  }

  /** Halves the weight of older points after so many {@code "batches"} or {@code "points"}. */
  public StreamingKMeans setHalfLife(double halfLife, String timeUnit) {
    if (!(halfLife > 0)) {
      throw new IllegalArgumentException("Half life must be positive but got " + halfLife);
    }
    if (!timeUnit.equals("batches") && !timeUnit.equals("points")) {
      throw new IllegalArgumentException("Time unit must be batches or points but got " + timeUnit);
    }
    decaysByPoint = timeUnit.equals("points");
    return setDecayFactor(Math.pow(0.5, 1 / halfLife));
  }

  public StreamingKMeans setInitialCenters(Vector[] centers, double[] weights) {
    if (centers.length != k) {
      throw new IllegalArgumentException(
          "Number of initial centers must be " + k + " but got " + centers.length);
    }
    learner.startFrom(new StreamingKMeansModel(centers, weights));
    return this;
  }

  /** Starts from centres drawn from the standard normal distribution. */
  public StreamingKMeans setRandomCenters(int dimensions, double weight, long seed) {
    if (dimensions < 1) {
      throw new IllegalArgumentException("Dimensions must be positive but got " + dimensions);
    }
    Random random = new Random(seed);
    Vector[] centers = new Vector[k];
    Arrays.setAll(
        centers,
        i -> new Vector(DoubleStream.generate(random::nextGaussian).limit(dimensions).toArray()));
    return setInitialCenters(centers, DoubleStream.generate(() -> weight).limit(k).toArray());
  }

  /** Updates the model in every batch, with the settings made so far. It counts as an output. */
  public void trainOn(JavaDStream<Vector> points) {
    double factor = decay;
    boolean byPoint = decaysByPoint;
    learner.trainOn(
        points,
        (model, batch) -> model.update(batch, byPoint ? Math.pow(factor, batch.size()) : factor));
  }

  /** Each point's cluster. */
  public JavaDStream<Integer> predictOn(JavaDStream<Vector> points) {
    return learner.predictOn(points, StreamingKMeansModel::predict);
  }

  public <K> JavaPairDStream<K, Integer> predictOnValues(JavaPairDStream<K, Vector> points) {
    return JavaPairDStream.fromJavaDStream(
        learner.predictOn(points, (model, pair) -> new Tuple2<>(pair._1, model.predict(pair._2))));
  }

  /** The model after each batch. */
  public JavaDStream<StreamingKMeansModel> models() {
    return learner.models();
  }

  /** The model after the last batch that was output in this JVM. */
  public StreamingKMeansModel latestModel() {
    return learner.latest();
  }
}
