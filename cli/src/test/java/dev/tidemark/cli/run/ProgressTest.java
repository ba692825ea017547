package dev.tidemark.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintStream;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;

class ProgressTest {
  @Test
  void showsTheShareReadAndTheRateThenClearsItsLine() throws InterruptedException {
    BlockingQueue<String> printed = new LinkedBlockingQueue<>();
    PrintStream stderr = System.err;
    System.setErr(
        new PrintStream(stderr, true, UTF_8) {
          @Override
          public void print(String text) {
            printed.add(text);
          }
        });
    try (Progress progress = new Progress()) {
      progress.start(200_000_000, () -> 50_000_000);

      assertThat(printed.take()).contains("25%", "50/200 MB", "MB/s");
    } finally {
      System.setErr(stderr);
    }

    assertThat(printed).last().isEqualTo("\r\u001b[K");
  }
}
