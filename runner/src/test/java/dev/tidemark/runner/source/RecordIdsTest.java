package dev.tidemark.runner.source;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RecordIdsTest {
  private final RecordIds ids = new RecordIds();

  private boolean isNewAt(long minute, int id) {
    ids.age(MINUTES.toMillis(minute));
    return ids.add(new byte[] {(byte) id});
  }

  @Test
  void anIdIsForgottenAfterTenMinutes() {
    assertThat(isNewAt(100, 1)).isTrue();
    assertThat(isNewAt(105, 2)).isTrue();
    assertThat(isNewAt(110, 1)).isFalse();
    assertThat(isNewAt(111, 1)).isTrue();
    assertThat(isNewAt(111, 2)).isFalse();
  }
}
