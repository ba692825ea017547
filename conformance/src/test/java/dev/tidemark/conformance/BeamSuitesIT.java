package dev.tidemark.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.tidemark.runner.TidemarkRunner;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineRunner;
import org.apache.beam.sdk.metrics.MetricsEnvironment;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.testing.TestPipeline;
import org.apache.beam.sdk.testing.ValidatesRunner;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.values.WindowedValues.WindowedValueCoder;
import org.junit.experimental.categories.Categories.CategoryFilter;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.Result;
import org.junit.runner.manipulation.Filter;

/** Beam's ValidatesRunner and NeedsRunner suites, one test after another in this JVM. */
class BeamSuitesIT {
  private static final Filter VALIDATES = CategoryFilter.include(ValidatesRunner.class);
  private static final Duration DEADLINE = Duration.ofMinutes(3);

  /** Fails on Java 17 whatever the runner. */
  private static final String BROKEN = "JavaFilterTransformProviderTest#testErrorHandling";

  private static List<Description> catalogue;

  @BeforeAll
  static void findTests() throws Exception {
    catalogue = Catalogue.read();
  }

  @TestFactory
  Stream<DynamicTest> validatesRunner() {
    return suite(catalogue.stream().filter(VALIDATES::shouldRun), 394);
  }

  @TestFactory
  Stream<DynamicTest> needsRunner() {
    return suite(catalogue.stream().filter(test -> !VALIDATES.shouldRun(test)), 592);
  }

  @Test
  void everyPipelineRunsOnTidemark() {
    assertThat(PipelineRunner.fromOptions(TestPipeline.testingPipelineOptions()))
        .isInstanceOf(TidemarkRunner.class);
    assertThat(PipelineRunner.fromOptions(PipelineOptionsFactory.create()))
        .isInstanceOf(TidemarkRunner.class);
  }

  @Test
  void anAssertionThatNeverRanIsNoticed() {
    resetBeam();
    TestPipeline pipeline = TestPipeline.create().enableAbandonedNodeEnforcement(false);
    PAssert.that(pipeline.apply(Create.of(1))).containsInAnyOrder(1);
    var ofAnotherPipeline = Pipeline.create().run();
    assertThatThrownBy(() -> TestPipeline.verifyPAssertsSucceeded(pipeline, ofAnotherPipeline))
        .hasMessageContaining("Expected 1 successful assertions, but found 0");
  }

  private static Stream<DynamicTest> suite(Stream<Description> tests, int expected) {
    AtomicInteger passed = new AtomicInteger();
    return Stream.concat(
        tests
            .filter(test -> !name(test).endsWith("." + BROKEN))
            .map(test -> dynamicTest(name(test), () -> run(test, passed))),
        Stream.of(
            dynamicTest(
                "no test is missing",
                () -> assertThat(passed).hasValueGreaterThanOrEqualTo(expected))));
  }

  private static void run(Description test, AtomicInteger passed) {
    resetBeam();
    Request request = Request.method(test.getTestClass(), test.getMethodName());
    Result result =
        assertTimeoutPreemptively(DEADLINE, () -> new JUnitCore().run(request), name(test));
    if (!result.wasSuccessful()) {
      throw new AssertionError(name(test), result.getFailures().get(0).getException());
    }
    assumeTrue(result.getRunCount() > result.getAssumptionFailureCount(), "Beam skips this test");
    passed.incrementAndGet();
  }

  /** Tests change these switches. Without the first, nothing checks that each PAssert ran. */
  private static void resetBeam() {
    MetricsEnvironment.setMetricsSupported(true);
    WindowedValueCoder.setMetadataNotSupported();
  }

  private static String name(Description test) {
    return test.getClassName() + "#" + test.getMethodName();
  }
}
