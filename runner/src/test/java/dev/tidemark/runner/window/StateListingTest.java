package dev.tidemark.runner.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.runner.inspect.BatchReport;
import dev.tidemark.runner.inspect.JobListener;
import dev.tidemark.runner.inspect.ReportRequest;
import dev.tidemark.runner.inspect.Sample;
import dev.tidemark.runner.inspect.StateRow;
import dev.tidemark.runner.support.Feed;
import dev.tidemark.runner.support.Jobs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.transforms.windowing.SlidingWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.joda.time.Duration;
import org.junit.jupiter.api.Test;

final class StateListingTest {
  private final Pipeline pipeline = Jobs.pipeline("--workers=2");

  private static final int SIZE = 100;
  private static final int PERIOD = 10;
  private static final int WATERMARK = 305;

  /** Each row is its own time, and its last digit is its key. Some windows have fired. */
  @Test
  void aFewRowsOfSlicedStateAreTheEarliestAndAllAreCounted() {
    List<Integer> rows = new Random(1).ints(60, 100, 1500).boxed().toList();
    Map<List<Integer>, Long> open = new HashMap<>();
    for (int row : rows) {
      for (int end = row - row % PERIOD + PERIOD; end - SIZE <= row; end += PERIOD) {
        if (end > WATERMARK) {
          open.merge(List.of(row % 10, end), 1L, Long::sum);
        }
      }
    }
    new Feed()
        .batch(WATERMARK, rows.toArray(Integer[]::new))
        .end()
        .into(pipeline)
        .apply(Window.into(SlidingWindows.of(Duration.millis(SIZE)).every(Duration.millis(PERIOD))))
        .apply(WithKeys.of((Integer row) -> row % 10).withKeyType(TypeDescriptors.integers()))
        .apply(Count.perKey());
    List<Sample<StateRow>> few = new ArrayList<>();
    List<Sample<StateRow>> all = new ArrayList<>();

    Jobs.run(pipeline, listing(7, few), listing(Integer.MAX_VALUE, all));

    assertThat(few.get(0).total()).isEqualTo(open.size());
    assertThat(few.get(0).rows().stream().map(StateListingTest::end))
        .containsExactlyElementsOf(
            open.keySet().stream().map(place -> place.get(1)).sorted().limit(7).toList());
    assertThat(all.get(0).rows()).hasSize(open.size());
    for (StateRow row : all.get(0).rows()) {
      assertThat(row.value()).isEqualTo(open.remove(List.of((Integer) row.key(), end(row))));
    }
  }

  private static int end(StateRow row) {
    return (int) row.window().maxTimestamp().getMillis() + 1;
  }

  private static JobListener listing(int most, List<Sample<StateRow>> into) {
    return new JobListener() {
      @Override
      public ReportRequest request() {
        return new ReportRequest(0, 0, most, 0, false, step -> true, null);
      }

      @Override
      public void onBatch(BatchReport report) {
        into.add(report.operators().get(0).state());
      }
    };
  }
}
