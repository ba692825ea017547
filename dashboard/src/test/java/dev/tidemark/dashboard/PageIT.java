package dev.tidemark.dashboard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.apache.beam.sdk.Pipeline.PipelineExecutionException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The page in a real browser, against running jobs. Screenshots go to target/screenshots. */
class PageIT {
  private static final String MARKUP = "<img src=x onerror=\"window.ran=1\"></td><b>x";

  private static Browser browser;

  @BeforeAll
  static void start() {
    browser = new Browser();
  }

  @AfterAll
  static void stop() {
    browser.close();
  }

  @Test
  void itFollowsARunningJob() {
    try (CountingJob job = new CountingJob()) {
      browser.open(job.dashboard.url().toString());
      browser.awaitText("#status", "starting");

      job.feed(3, 4, "tide", "tide", "mark");
      browser.awaitText("#state", "tide 0 s – 10 s {2} watermark 10 seconds, now 4");
      assertThat(browser.text("#status")).isEqualTo("running");
      assertThat(browser.text("#graph")).containsSubsequence("Words", "Check", "Window", "Count");
      assertThat(browser.text("#why")).contains("held by source Words");

      job.feed(12, 11, "ebb").feed(2, 11, "straggler");
      browser.awaitText("#events", "dropped straggler", "on time tide {2}");
      assertThat(browser.text("#results")).contains("0 s – 10 s tide 2 on time");
      assertThat(browser.text("#results-chart")).contains("tide", "mark");
      assertThat(browser.text("#summary")).contains("Rows read 5", "Late rows dropped 1");
      assertThat(browser.count("#timeline .band")).isEqualTo(2);
      assertThat(browser.count("#timeline .firing.on-time")).isEqualTo(1);
      assertThat(browser.count("#timeline .dropped")).isEqualTo(1);

      job.driver.finish();
      browser.awaitText("#status", "done");
      assertThat(browser.text("#results")).contains("10 s – 20 s ebb 1");
      assertThat(browser.errors()).isEmpty();
    }
  }

  @Test
  void itStepsBackWhileTheJobGoesOn() {
    try (CountingJob job = new CountingJob()) {
      job.feed(1, 1, "a").feed(2, 2, "a").feed(3, 10, "a");
      browser.open(job.dashboard.url().toString());
      browser.awaitText("#batch", "Batch 2");

      browser.element("#back").click();
      job.feed(11, 11, "b");
      assertThat(browser.text("#batch")).isEqualTo("Batch 1");
      assertThat(browser.text("#state")).contains("a 0 s – 10 s {2}");
      assertThat(browser.text("#results")).contains("Nothing has been written");

      browser.element("#latest").click();
      browser.awaitText("#state", "b 10 s – 20 s {1}");
      assertThat(browser.errors()).isEmpty();
    }
  }

  @Test
  void itSearchesAllOfALargeState() {
    try (CountingJob job = new CountingJob()) {
      job.feed(1, 1, IntStream.range(0, 20_000).mapToObj(i -> "k" + i).toArray(String[]::new));
      job.feed(11, 1, "needle");
      browser.open(job.dashboard.url().toString());
      browser.awaitText("#state-hint", "100 of 20,001 rows");

      browser.element("#search").sendKeys("NEEDLE");

      browser.awaitText("#state", "needle 10 s – 20 s {1}");
      assertThat(browser.text("#state-hint")).startsWith("1 of 20,001 rows match");
      assertThat(browser.errors()).isEmpty();
    }
  }

  @Test
  void markupStaysText() {
    try (CountingJob job = new CountingJob("<i>Count", CountingJob.options("--jobName=<u>job"))) {
      job.feed(1, 10, MARKUP).feed(11, 10, MARKUP).feed(2, 10, MARKUP);
      assertThatThrownBy(() -> job.feed(11, 10, CountingJob.POISON))
          .isInstanceOf(PipelineExecutionException.class);
      browser.open(job.dashboard.url().toString());

      browser.awaitText("#notice", "a <b>poisoned</b> row");
      for (String panel : new String[] {"#state", "#results", "#results-chart", "#events"}) {
        assertThat(browser.text(panel)).contains(MARKUP);
      }
      assertThat(browser.text("#graph")).contains("<i>Count");
      assertThat(browser.text("header")).contains("<u>job", "failed");
      assertThat(browser.count("main img, i, u, #notice b")).isZero();
      assertThat(browser.evaluate("window.ran")).isNull();
      assertThat(browser.errors()).isEmpty();
    }
  }

  @Test
  void itShowsCheckpointsBehindAToken(@TempDir Path directory) {
    try (CountingJob job =
        new CountingJob(
            "--dashboardToken=secret", "--checkpointDir=" + directory, "--checkpointInterval=0s")) {
      job.feed(1, 1, "a");
      browser.open(job.dashboard.url() + "?token=secret");

      browser.await(() -> assertThat(browser.count("#checkpoints tbody tr")).isPositive());
      assertThat(browser.evaluate("location.search")).isEqualTo("");
      assertThat(browser.errors()).isEmpty();
    }
  }

  @Test
  void aSavedRunFitsEveryScreen() throws IOException {
    try (Dashboard dashboard = Dashboard.view(TraceReaderTest.FORMAT_1, CountingJob.options())) {
      browser.open(dashboard.url().toString());
      browser.awaitText("#status", "saved");
      assertThat(browser.text("#summary")).contains("Results written 3", "Late rows dropped 1");

      for (int width : new int[] {1440, 390}) {
        for (String scheme : new String[] {"light", "dark"}) {
          browser.screen(width, scheme);
          browser.await(
              () ->
                  assertThat((Long) browser.evaluate("document.documentElement.scrollWidth"))
                      .isLessThanOrEqualTo(width));
          assertThat(browser.element("body").getCssValue("background-color"))
              .startsWith(scheme.equals("dark") ? "rgba(10," : "rgba(242,");
          browser.screenshot(scheme + "-" + width);
        }
      }
      assertThat(browser.errors()).isEmpty();
    }
  }
}
