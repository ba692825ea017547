package dev.tidemark.runner.model;

import static dev.tidemark.runner.model.Streams.fixed;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.runner.support.Feed;
import dev.tidemark.runner.support.Jobs;
import dev.tidemark.runner.support.Sink;
import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Filter;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Sum;
import org.apache.beam.sdk.transforms.windowing.AfterPane;
import org.apache.beam.sdk.transforms.windowing.GlobalWindows;
import org.apache.beam.sdk.transforms.windowing.Repeatedly;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Side inputs that come late, change, and differ by window. */
@Timeout(120)
class SideInputTest {
  private final Pipeline pipeline = Jobs.pipeline("--workers=2");

  static final class Lookup extends DoFn<Integer, String> {
    private static final long serialVersionUID = 1;

    @ProcessElement
    public void process(
        @Element Integer row, @SideInput("sum") Integer sum, OutputReceiver<String> out) {
      out.output(row + " sees " + sum);
    }
  }

  /** Even rows are the main input, and the sum of the odd ones is the side input. */
  private List<String> run(Feed feed, Window<Integer> main, Window<Integer> side) {
    PCollection<Integer> rows = feed.end().into(pipeline);
    PCollectionView<Integer> sum =
        rows.apply("Odd", Filter.by(row -> row % 2 == 1))
            .apply("Side windows", side)
            .apply(Sum.integersGlobally().asSingletonView());
    var sink =
        Sink.of(
            rows.apply("Even", Filter.by(row -> row % 2 == 0))
                .apply("Main windows", main)
                .apply(ParDo.of(new Lookup()).withSideInput("sum", sum)));
    Jobs.run(pipeline);
    return sink.values();
  }

  @Test
  void aRowWaitsUntilItsSideInputIsReady() {
    Feed feed = new Feed().batch(0, 2).batch(0, 3).batch(0, 5).batch(1000);
    assertThat(run(feed, fixed(1), fixed(1))).containsExactly("2 sees 8");
  }

  @Test
  void eachRowSeesTheWindowThatItsOwnMapsTo() {
    Feed feed = new Feed().batch(0, 2, 1002, 2002, 4002, 1, 1001, 3001);
    assertThat(run(feed, fixed(1), fixed(2)))
        .containsExactlyInAnyOrder(
            "2 sees 1002", "1002 sees 1002", "2002 sees 3001", "4002 sees 0");
  }

  @Test
  void aTriggeredSideInputShowsItsLatestPane() {
    Feed feed = new Feed().batch(0, 1).batch(0, 2).batch(0, 3).batch(0, 4);
    Window<Integer> everyRow =
        Window.<Integer>into(new GlobalWindows())
            .triggering(Repeatedly.forever(AfterPane.elementCountAtLeast(1)))
            .accumulatingFiredPanes();
    assertThat(run(feed, Window.into(new GlobalWindows()), everyRow))
        .containsExactly("2 sees 1", "4 sees 4");
  }
}
