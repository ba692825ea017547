package dev.tidemark.connectors.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class LedgerTest {
  @Test
  void actsAsASetThroughItsTextAndEndsAsOneRun() {
    Random random = new Random(1);
    Set<Long> expected = new HashSet<>();
    String text = "";
    while (expected.size() < 200) {
      long number = random.nextInt(200);
      Ledger ledger = Ledger.parse(text);
      assertThat(ledger.add(number)).isEqualTo(expected.add(number));
      text = ledger.toString();
    }
    assertThat(text).isEqualTo("0-199");
  }
}
