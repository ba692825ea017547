package dev.tidemark.runner.console;

import static dev.tidemark.runner.console.Explained.counted;
import static dev.tidemark.runner.console.Explained.feed;
import static dev.tidemark.runner.console.Explained.fixed;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.joda.time.Duration.standardSeconds;

import dev.tidemark.runner.testing.TestDriver;
import dev.tidemark.runner.testing.TestInput;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.windowing.AfterPane;
import org.apache.beam.sdk.transforms.windowing.Repeatedly;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class StallNoticeTest {
  private final PrintStream realErr = System.err;
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();
  private final TestDriver driver = TestDriver.create();

  @BeforeEach
  void capture() {
    System.setErr(new PrintStream(err, true, UTF_8));
  }

  @AfterEach
  void restore() {
    driver.close();
    System.setErr(realErr);
  }

  private String after(int seconds) {
    for (int i = 0; i < seconds; i++) {
      driver.advanceProcessingTime(standardSeconds(1));
    }

    return err.toString(UTF_8);
  }

  @Test
  void aStalledPartitionIsNamedOnce() {
    driver
        .pipeline()
        .apply("Clicks", Read.from(new StalledTopic()))
        .apply(fixed(10))
        .apply("Count", Count.perElement());

    assertThat(after(9)).isEmpty();
    assertThat(after(25).lines())
        .singleElement()
        .asString()
        .contains(
            "held by source Clicks (partition 1 of topic clicks)",
            "Count waits for watermark 10 seconds, now 2.");
  }

  @Test
  void aWatermarkThatMovesIsNotStalled() {
    TestInput<String> words = counted(driver, fixed(1000));
    for (int second = 1; second <= 4; second++) {
      feed(words, second, "a@5");
      assertThat(after(6)).isEmpty();
    }
  }

  @Test
  void nothingIsSaidWhileNoWindowIsOpen() {
    feed(counted(driver, fixed(10)), 10, "a@1");
    assertThat(after(15)).isEmpty();
  }

  @Test
  void aGlobalWindowDoesNotWaitForTheWatermark() {
    Window<String> everyFive =
        Window.<String>configure()
            .triggering(Repeatedly.forever(AfterPane.elementCountAtLeast(5)))
            .accumulatingFiredPanes();
    feed(counted(driver, everyFive), 1, "a@1");
    assertThat(after(15)).isEmpty();
  }
}
