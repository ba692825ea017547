package dev.tidemark.runner.engine;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

final class NapsTest {
  @Test
  void aRowAfterAShortSilenceWaitsLittle() {
    assertThat(Naps.after(0)).isLessThan(MILLISECONDS.toNanos(1));
    assertThat(Naps.after(MILLISECONDS.toNanos(300))).isEqualTo(MILLISECONDS.toNanos(10));
  }

  @Test
  void aJobThatStaysIdleWakesTenTimesASecond() {
    assertThat(Naps.after(SECONDS.toNanos(4))).isEqualTo(MILLISECONDS.toNanos(100));
    assertThat(Naps.after(SECONDS.toNanos(4000))).isEqualTo(MILLISECONDS.toNanos(100));
  }
}
