package dev.tidemark.dstream.ml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.tidemark.dstream.JavaDStream;
import dev.tidemark.dstream.TestJob;
import dev.tidemark.dstream.TestJob.Output;
import dev.tidemark.dstream.Tuple2;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class LearningTest {
  private final TestJob job = new TestJob();
  private final Random random = new Random(7);

  @AfterEach
  void stop() {
    job.close();
  }

  @Test
  void kMeansFindsTheCentresOfGeneratedClusters() {
    double[][] truth = {{-8, 0}, {6, 6}, {5, -7}};
    Supplier<Vector> point =
        () -> {
          double[] centre = truth[random.nextInt(truth.length)];
          return Vectors.dense(
              centre[0] + random.nextGaussian(), centre[1] + random.nextGaussian());
        };
    Vector[] guesses = {Vectors.dense(-1, 1), Vectors.dense(0, 1), Vectors.dense(1, 0)};
    StreamingKMeans kMeans =
        new StreamingKMeans()
            .setK(3)
            .setHalfLife(3, "batches")
            .setInitialCenters(guesses, new double[3]);
    kMeans.trainOn(batches(30, 300, point));
    job.run(30);

    StreamingKMeansModel model = kMeans.latestModel();
    for (double[] centre : truth) {
      assertThat(model.clusterCenters()[model.predict(Vectors.dense(centre))].toArray())
          .containsExactly(centre, within(0.15));
    }
  }

  @Test
  void randomCentresFollowTheirSeed() {
    Supplier<Vector[]> centres =
        () ->
            new StreamingKMeans().setK(3).setRandomCenters(4, 1, 9).latestModel().clusterCenters();

    assertThat(centres.get())
        .hasSize(3)
        .doesNotHaveDuplicates()
        .allMatch(centre -> centre.size() == 4)
        .isEqualTo(centres.get());
  }

  @Test
  void decayWeighsOlderPointsByBatchOrByPoint() {
    JavaDStream<Vector> points = job.input(List.of(Vectors.dense(6), Vectors.dense(12)));
    StreamingKMeans byBatch = oneCentre(0, 4).setDecayFactor(0.5);
    StreamingKMeans byPoint = oneCentre(0, 4).setHalfLife(1, "points");
    byBatch.trainOn(points);
    byPoint.trainOn(points);
    job.run(2);

    assertThat(byBatch.latestModel()).hasToString("centers [[4.5]], weights [2.0]");
    assertThat(byPoint.latestModel()).hasToString("centers [[6.0]], weights [3.0]");
  }

  @Test
  void aDyingClusterTakesHalfOfTheLargest() {
    StreamingKMeans kMeans =
        new StreamingKMeans()
            .setDecayFactor(0)
            .setInitialCenters(
                new Vector[] {Vectors.dense(0), Vectors.dense(1000)}, new double[] {1, 1});
    List<Vector> points = List.of(Vectors.dense(-5), Vectors.dense(5));
    kMeans.trainOn(job.input(points, points));
    job.run(2);

    assertThat(kMeans.latestModel().clusterCenters()).containsExactlyInAnyOrderElementsOf(points);
  }

  @Test
  void regressionFindsTheWeightsOfGeneratedData() {
    Vector truth = Vectors.dense(3, -2, 0.5);
    Supplier<LabeledPoint> point =
        () -> {
          Vector x = Vectors.dense(random.doubles(3, -2, 2).toArray());
          return new LabeledPoint(truth.dot(x) + 4 + 0.1 * random.nextGaussian(), x);
        };
    StreamingLinearRegressionWithSGD regression = regression(3).setIntercept(true);
    regression.trainOn(batches(20, 200, point));
    job.run(20);

    assertThat(regression.latestModel().weights().toArray())
        .containsExactly(truth.toArray(), within(0.03));
    assertThat(regression.latestModel().intercept()).isCloseTo(4, within(0.03));
  }

  @Test
  void aBatchIsLearntBeforeItIsPredictedOnlyIfTrainingComesFirst() {
    JavaDStream<LabeledPoint> points =
        job.input(List.of(LabeledPoint.parse("(2,[1])")), List.of(LabeledPoint.parse("(5,[1])")));
    StreamingLinearRegressionWithSGD regression = regression(1).setStepSize(1);
    Output<?> before = job.record(regression.predictOn(points.map(LabeledPoint::features)));
    regression.trainOn(points);
    Output<?> after =
        job.record(
            regression.predictOnValues(points.mapToPair(p -> new Tuple2<>("k", p.features()))));
    Output<?> untrained = job.record(regression(1).predictOn(points.map(LabeledPoint::features)));
    job.run(2);

    assertThat(before.texts()).containsExactly("0.0", "2.0");
    assertThat(after.texts()).containsExactly("(k,2.0)", "(k,5.0)");
    assertThat(untrained.texts()).containsExactly("0.0", "0.0");
  }

  @Test
  void modelsSurviveARestart(@TempDir Path directory) {
    List<String> models =
        Stream.of(1, 2)
            .map(
                run -> {
                  try (TestJob again = new TestJob(run * 5000L, "--checkpointDir=" + directory)) {
                    JavaDStream<Vector> points = again.input(List.of(Vectors.dense(run * 4)));
                    StreamingKMeans kMeans = oneCentre(0, 0);
                    StreamingLinearRegressionWithSGD regression =
                        regression(1).setStepSize(0.5).setNumIterations(1);
                    kMeans.trainOn(points);
                    regression.trainOn(points.map(x -> new LabeledPoint(8, Vectors.dense(1))));
                    again.run(1);
                    return kMeans.latestModel() + "; " + regression.latestModel().weights();
                  }
                })
            .toList();

    assertThat(models)
        .containsExactly(
            "centers [[4.0]], weights [1.0]; [4.0]", "centers [[6.0]], weights [2.0]; [6.0]");
  }

  @Test
  void divergenceFailsTheJobAndNamesTheCure() {
    regression(1).trainOn(job.input(List.of(LabeledPoint.parse("(1,[1e6])"))));

    assertThatThrownBy(() -> job.run(1)).hasStackTraceContaining("lower the step size from 0.1");
  }

  @Test
  void mistakesAreNamed() {
    assertThatIllegalStateException()
        .isThrownBy(() -> new StreamingKMeans().trainOn(job.input()))
        .withMessageContaining("must be initialized");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> oneCentre(0, 1).latestModel().predict(Vectors.dense(1, 2)))
        .withMessage("the vector [1.0,2.0] has 2 dimensions, where 1 are expected");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Vectors.parse("[1,x]"))
        .withMessageContaining("\"[1,x]\"");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> oneCentre(0, 1).latestModel().update(List.of(Vectors.parse("[NaN]")), 1))
        .withMessage("cannot train on the point [NaN]");
  }

  private static StreamingKMeans oneCentre(double at, double weight) {
    return new StreamingKMeans()
        .setK(1)
        .setInitialCenters(new Vector[] {Vectors.dense(at)}, new double[] {weight});
  }

  private static StreamingLinearRegressionWithSGD regression(int dimensions) {
    return new StreamingLinearRegressionWithSGD().setInitialWeights(Vectors.zeros(dimensions));
  }

  private <T> JavaDStream<T> batches(int count, int size, Supplier<T> row) {
    return job.inputOf(
        Stream.generate(() -> Stream.generate(row).limit(size).toList()).limit(count).toList());
  }
}
