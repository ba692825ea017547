package dev.tidemark.connectors.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tidemark.connectors.ConnectorException;
import java.io.IOException;
import java.net.UnknownHostException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class OutageTest {
  private Instant now = Instant.EPOCH;
  private final List<String> warnings = new ArrayList<>();
  private final Outage outage =
      new Outage("the server", () -> now, time -> now = now.plus(time), warnings::add);

  @Test
  void warnsOnceAMinuteAndSaysWhenTheServerIsBack() {
    outage.retry(() -> refuseUntil(90), e -> true);

    String lost = "lost the server, and will keep trying: refused";
    assertThat(warnings).containsExactly(lost, lost, "the server is back");
  }

  @Test
  void givesUpInTheEnd() {
    assertThatThrownBy(() -> outage.retry(() -> refuseUntil(3600), e -> true))
        .isInstanceOf(ConnectorException.class)
        .hasMessage("gave up on the server after 5 minutes: refused");
    assertThat(now.getEpochSecond()).isEqualTo(300);
  }

  @Test
  void doesNotRepeatWhatCannotPass() {
    assertThatThrownBy(() -> outage.retry(() -> refuseUntil(1), e -> false))
        .hasMessage("cannot write to the server: refused");
    assertThat(warnings).isEmpty();
  }

  @Test
  void theReasonIsTheInnermostOnOneLine() {
    assertThat(Outage.reason(new IOException("outer", new IOException("one\n  two"))))
        .isEqualTo("one two");
    assertThat(Outage.reason(new UnknownHostException("db"))).isEqualTo("cannot find db");
  }

  private void refuseUntil(long second) throws IOException {
    if (now.getEpochSecond() < second) {
      throw new IOException("refused");
    }
  }
}
