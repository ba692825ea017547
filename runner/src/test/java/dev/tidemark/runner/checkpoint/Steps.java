package dev.tidemark.runner.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.runner.TidemarkResult;
import dev.tidemark.runner.support.Jobs;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult.State;
import org.apache.beam.sdk.io.range.OffsetRange;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Sum;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.transforms.splittabledofn.RestrictionTracker;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;
import org.joda.time.Duration;

/** Steps that several tests of checkpoints use. */
final class Steps {
  private Steps() {}

  /** Gives every row the key 0. */
  static PCollection<KV<Integer, Integer>> keyed(PCollection<Integer> rows) {
    return rows.apply("Key", WithKeys.of(0));
  }

  static PCollection<Integer> inTens(PCollection<Integer> rows) {
    return rows.apply("Tens", Window.into(FixedWindows.of(Duration.millis(10))));
  }

  /** Pairs each row with the sum of {@code side} in its window, for which it has to wait. */
  static PCollection<String> withSum(
      String name, PCollection<Integer> rows, PCollection<Integer> side) {
    PCollectionView<Integer> sum =
        side.apply(name + " side", Sum.integersGlobally().asSingletonView());
    return rows.apply(name, ParDo.of(new WithSum(sum)).withSideInputs(sum));
  }

  static void runUntilIdleAndStop(Pipeline pipeline) {
    TidemarkResult result = Jobs.start(pipeline);
    result.awaitIdle();
    assertThat(result.stop()).isEqualTo(State.STOPPED);
  }

  static final class WithSum extends DoFn<Integer, String> {
    private static final long serialVersionUID = 1;
    private final PCollectionView<Integer> sum;

    WithSum(PCollectionView<Integer> sum) {
      this.sum = sum;
    }

    @ProcessElement
    public void process(ProcessContext context) {
      context.output(context.element() + " of " + context.sideInput(sum));
    }
  }

  /** A splittable DoFn that counts to 4 for each row, one number a turn, but not past a limit. */
  static final class CountToFour extends DoFn<Integer, String> {
    private static final long serialVersionUID = 1;
    private final int limit;

    CountToFour(int limit) {
      this.limit = limit;
    }

    @GetInitialRestriction
    public OffsetRange range() {
      return new OffsetRange(1, 5);
    }

    @ProcessElement
    public ProcessContinuation process(
        ProcessContext context, RestrictionTracker<OffsetRange, Long> tracker) {
      long next = tracker.currentRestriction().getFrom();
      if (next > limit) {
        return ProcessContinuation.resume().withResumeDelay(Duration.standardHours(1));
      }
      if (tracker.tryClaim(next)) {
        context.output(context.element() + ":" + next);
      }
      return next < 4 ? ProcessContinuation.resume() : ProcessContinuation.stop();
    }
  }
}
