package dev.tidemark.runner.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tidemark.runner.TidemarkResult;
import dev.tidemark.runner.support.Jobs;
import dev.tidemark.runner.support.Shared;
import java.io.IOException;
import java.util.List;
import java.util.Queue;
import java.util.stream.IntStream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Reshuffle;
import org.apache.beam.sdk.values.PCollection;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The order of a DoFn's calls, and what is left after one fails. */
@Timeout(120)
class LifecycleTest {
  private static final List<Integer> ROWS = IntStream.range(0, 200).boxed().toList();

  private final Pipeline pipeline = Jobs.pipeline("--workers=4");
  private final Shared<Queue<StringBuilder>> lives = Shared.queue();

  /** Spells out each instance's life: Setup, ( for a bundle's start, rows, ) and Teardown. */
  static final class Logged extends DoFn<Integer, Integer> {
    private static final long serialVersionUID = 1;
    private final Shared<Queue<StringBuilder>> lives;
    private final char failAt;
    private final StringBuilder life = new StringBuilder();

    Logged(Shared<Queue<StringBuilder>> lives, char failAt) {
      this.lives = lives;
      this.failAt = failAt;
    }

    private void log(char call) throws IOException {
      life.append(call);
      if (call == failAt) {
        throw new IOException("broken at " + call);
      }
    }

    @Setup
    public void setup() throws IOException {
      lives.get().add(life);
      log('S');
    }

    @StartBundle
    public void start() throws IOException {
      log('(');
    }

    @ProcessElement
    public void process(@Element Integer row, OutputReceiver<Integer> out) throws IOException {
      log('r');
      out.output(row);
    }

    @FinishBundle
    public void finish() throws IOException {
      log(')');
    }

    @Teardown
    public void teardown() throws IOException {
      log('T');
    }
  }

  static final class Swallowing extends DoFn<Integer, Integer> {
    private static final long serialVersionUID = 1;

    @ProcessElement
    public void process(@Element Integer row, OutputReceiver<Integer> out) {
      try {
        out.output(row);
      } catch (RuntimeException e) {
        // Careless user code, which must not hide the next step's failure.
      }
    }
  }

  static final class Foreign extends PTransform<PCollection<Integer>, PCollection<Integer>> {
    private static final long serialVersionUID = 1;

    @Override
    public PCollection<Integer> expand(PCollection<Integer> rows) {
      return PCollection.createPrimitiveOutputInternal(
          rows.getPipeline(), rows.getWindowingStrategy(), rows.isBounded(), rows.getCoder());
    }
  }

  private PCollection<Integer> healthy() {
    return pipeline.apply(Create.of(ROWS)).apply("Healthy", ParDo.of(new Logged(lives, '-')));
  }

  private List<String> lives() {
    return lives.get().stream().map(StringBuilder::toString).toList();
  }

  @Test
  void everyInstanceIsCalledInOrder() {
    healthy().apply(Reshuffle.viaRandomKey()).apply(ParDo.of(new Logged(lives, '-')));
    Jobs.run(pipeline);
    assertThat(lives()).allMatch(life -> life.matches("S(\\(r*\\))*T"));
    assertThat(String.join("", lives()).chars().filter(call -> call == 'r'))
        .hasSize(2 * ROWS.size());
  }

  @ParameterizedTest
  @ValueSource(chars = {'S', '(', 'r', ')', 'T'})
  void aFailureNamesItsStepAndEveryInstanceIsTornDown(char call) {
    healthy().apply("Broken", ParDo.of(new Logged(lives, call)));
    assertFailsCleanly(call);
  }

  @Test
  void anUpstreamDoFnCannotSwallowAFailure() {
    healthy().apply(ParDo.of(new Swallowing())).apply("Broken", ParDo.of(new Logged(lives, 'r')));
    assertFailsCleanly('r');
  }

  private void assertFailsCleanly(char call) {
    List<String> threadsBefore = Jobs.liveThreads();
    TidemarkResult result = Jobs.start(pipeline);
    assertThatThrownBy(result::waitUntilFinish)
        .isInstanceOf(Pipeline.PipelineExecutionException.class)
        .hasMessageContaining("Step 'Broken")
        .cause()
        .isExactlyInstanceOf(IOException.class)
        .hasMessage("broken at " + call);
    assertThat(result.getState()).isEqualTo(PipelineResult.State.FAILED);
    assertThat(lives()).isNotEmpty().allMatch(life -> life.matches("S[^ST]*T"));
    assertThat(Jobs.liveThreads()).hasSizeLessThanOrEqualTo(threadsBefore.size());
  }

  @Test
  void anUnknownPrimitiveIsRefusedByNameBeforeAnythingRuns() {
    healthy().apply("Odd one", new Foreign());
    assertThatThrownBy(pipeline::run)
        .isInstanceOf(UnsupportedOperationException.class)
        .hasMessageContainingAll("'Odd one'", Foreign.class.getName());
    assertThat(lives()).isEmpty();
  }
}
