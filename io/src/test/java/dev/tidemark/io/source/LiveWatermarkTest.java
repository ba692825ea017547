package dev.tidemark.io.source;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.joda.time.Duration;
import org.joda.time.Instant;
import org.junit.jupiter.api.Test;

class LiveWatermarkTest {
  private static final Instant NOW = Instant.parse("2026-01-01T12:00:00Z");

  private final LiveWatermark watermark = new LiveWatermark(Duration.standardSeconds(5));

  @Test
  void oneFastClockMakesNoOtherRowLate() {
    assertThat(watermark.observe(NOW.plus(Duration.standardDays(1)), NOW)).isFalse();
    assertThat(watermark.current()).isEqualTo(BoundedWindow.TIMESTAMP_MIN_VALUE);
    assertThat(watermark.observe(at(-10), NOW)).isTrue();
    assertThat(watermark.observe(at(-20), NOW.plus(Duration.standardDays(2)))).isTrue();
    assertThat(watermark.current()).isEqualTo(at(-15));
  }

  @Test
  void aSenderThatIsAlwaysSecondsAheadDoesNotStallIt() {
    for (int second = 0; second <= 30; second++) {
      watermark.observe(at(second + 3), at(second));
      assertThat(watermark.current().isAfter(at(second - 5))).isFalse();
    }
    assertThat(watermark.current()).isEqualTo(at(25));
  }

  private static Instant at(int seconds) {
    return NOW.plus(Duration.standardSeconds(seconds));
  }
}
