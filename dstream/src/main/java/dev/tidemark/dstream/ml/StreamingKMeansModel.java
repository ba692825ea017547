package dev.tidemark.dstream.ml;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/** Cluster centres, each weighted by the points that it remembers. Immutable. */
public final class StreamingKMeansModel implements Serializable {
  private static final long serialVersionUID = 1;

  /** A cluster with less than this share of the heaviest one's weight is given up. */
  private static final double DYING_SHARE = 1e-8;

  /** The relative distance between the halves of a split cluster. */
  private static final double SPLIT_GAP = 1e-14;

  private final Vector[] centers;
  private final double[] weights;

  public StreamingKMeansModel(Vector[] centers, double[] weights) {
    if (centers.length == 0 || centers.length != weights.length) {
      throw new IllegalArgumentException(
          "%d centers and %d weights: give one weight for each center, and at least one"
              .formatted(centers.length, weights.length));
    }
    if (!Arrays.stream(weights).allMatch(weight -> weight >= 0)) {
      throw new IllegalArgumentException("a negative weight in " + Arrays.toString(weights));
    }
    Arrays.stream(centers).forEach(centers[0]::checkSize);
    this.centers = centers.clone();
    this.weights = weights.clone();
  }

  public Vector[] clusterCenters() {
    return centers.clone();
  }

  public double[] clusterWeights() {
    return weights.clone();
  }

  public int k() {
    return centers.length;
  }

  /** The index of the nearest centre. */
  public int predict(Vector point) {
    int nearest = 0;
    double least = Double.POSITIVE_INFINITY;
    for (int cluster = 0; cluster < centers.length; cluster++) {
      double distance = Vectors.sqdist(centers[cluster], point);
      if (distance < least) {
        least = distance;
        nearest = cluster;
      }
    }
    return nearest;
  }

  /** Moves each centre to the weighted mean of itself and the points nearest to it. */
  StreamingKMeansModel update(List<Vector> points, double discount) {
    double[][] sums = new double[k()][centers[0].size()];
    long[] counts = new long[k()];
    for (Vector point : points) {
      if (!point.isFinite()) {
        throw new IllegalArgumentException("cannot train on the point " + point);
      }
      int cluster = predict(point);
      point.addTo(sums[cluster], 1);
      counts[cluster]++;
    }
    Vector[] newCenters = centers.clone();
    double[] newWeights = new double[k()];
    for (int cluster = 0; cluster < k(); cluster++) {
      double remembered = weights[cluster] * discount;
      double weight = remembered + counts[cluster];
      newWeights[cluster] = weight;
      if (counts[cluster] > 0) {
        centers[cluster].addTo(sums[cluster], remembered);
        newCenters[cluster] =
            new Vector(Arrays.stream(sums[cluster]).map(sum -> sum / weight).toArray());
      }
    }
    reviveLightest(newCenters, newWeights);
    return new StreamingKMeansModel(newCenters, newWeights);
  }

  /** Puts a cluster that has all but died to use, as half of the heaviest. */
  private static void reviveLightest(Vector[] centers, double[] weights) {
    int lightest = 0;
    int heaviest = 0;
    for (int cluster = 1; cluster < weights.length; cluster++) {
      lightest = weights[cluster] < weights[lightest] ? cluster : lightest;
      heaviest = weights[cluster] > weights[heaviest] ? cluster : heaviest;
    }
    if (weights[lightest] < DYING_SHARE * weights[heaviest]) {
      weights[lightest] = (weights[lightest] + weights[heaviest]) / 2;
      weights[heaviest] = weights[lightest];
      centers[lightest] = nudged(centers[heaviest], -SPLIT_GAP);
      centers[heaviest] = nudged(centers[heaviest], SPLIT_GAP);
    }
  }

  private static Vector nudged(Vector center, double gap) {
    return new Vector(
        Arrays.stream(center.values).map(x -> x + gap * Math.max(Math.abs(x), 1)).toArray());
  }

  @Override
  public String toString() {
    return "centers " + Arrays.toString(centers) + ", weights " + Arrays.toString(weights);
  }
}
