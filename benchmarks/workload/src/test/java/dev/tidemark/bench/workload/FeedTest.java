package dev.tidemark.bench.workload;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class FeedTest {
  private final Events events = Events.of(new Settings("events=5000", "perSecond=1000"));

  @Test
  void splitsHoldEachEventOnceOutOfOrderButNeverLate() {
    List<Event> read = new ArrayList<>();
    long greatestDelay = 0;
    for (int split = 0; split < 3; split++) {
      Feed feed = new Feed(events, 3, split);
      long watermark = feed.watermark();
      for (Event event = feed.poll(); event != null; event = feed.poll()) {
        assertThat(event.time()).isGreaterThanOrEqualTo(watermark).isEven();
        watermark = feed.watermark();
        greatestDelay = Math.max(greatestDelay, watermark + events.disorder() - event.time());
        read.add(event);
      }
      assertThat(feed.hasEnded()).isTrue();
    }
    assertThat(greatestDelay).isBetween(400L, 500L);
    assertThat(read)
        .containsExactlyInAnyOrderElementsOf(
            LongStream.range(0, 5000).mapToObj(events::get).toList());
  }
}
