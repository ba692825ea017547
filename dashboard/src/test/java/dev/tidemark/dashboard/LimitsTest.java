package dev.tidemark.dashboard;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import org.junit.jupiter.api.Test;

/** What the dashboard may cost a job, in time and in memory. */
class LimitsTest {
  /** The looks at a job in ten minutes of batches that take a millisecond each. */
  private static int looks(long lookMillis, boolean small) {
    Pace pace = new Pace(0);
    int looks = 0;
    for (long now = 0; now < MILLISECONDS.toNanos(600_000); now += MILLISECONDS.toNanos(1)) {
      if (pace.allows(now, small)) {
        pace.looked(now, MILLISECONDS.toNanos(lookMillis));
        now += MILLISECONDS.toNanos(lookMillis);
        looks++;
      }
    }
    return looks;
  }

  @Test
  void aBusyJobIsLookedAtTwiceASecond() {
    assertThat(looks(0, false)).isEqualTo(1200);
    assertThat(looks(0, true)).isEqualTo(1200 + Pace.BURST);
  }

  @Test
  void slowLooksTakeAFiftiethOfTheTime() {
    assertThat(looks(200, false) * 200).isBetween(11_000, 12_500);
    assertThat(looks(200, true) * 200).isBetween(11_000, 13_000);
  }

  @Test
  void historyIsBoundedInBatches() {
    History history = new History();
    for (int batch = 0; batch < 3000; batch++) {
      history.add(JsonNodeFactory.instance.objectNode().put("batch", batch));
    }
    assertThat(history.after(0).get("batches")).hasSize(History.MAX_BATCHES);
    assertThat(history.after(2999).get("batches").toString()).startsWith("[{\"batch\":2999,");
    assertThat(history.after(3000).get("batches")).isEmpty();
  }

  @Test
  void historyIsBoundedInSize() {
    History history = new History();
    for (int batch = 0; batch < 30; batch++) {
      history.add(JsonNodeFactory.instance.objectNode().put("text", "x".repeat(1_000_000)));
    }
    assertThat(history.after(0).get("batches")).hasSize(15);
  }
}
