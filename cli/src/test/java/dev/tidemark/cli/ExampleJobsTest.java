package dev.tidemark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExampleJobsTest {
  private static final Path JOBS = Path.of("../examples/jobs");

  @TempDir Path directory;

  @Test
  void shoppingSessions() throws IOException {
    assertThat(run("shopping-sessions").lines())
        .containsExactly(
            "window_start,window_end,user,count,distinct_product,sum_price",
            "2026-03-01T09:00:00Z,2026-03-01T09:50:00Z,ada,3,2,30.75",
            "2026-03-01T09:05:00Z,2026-03-01T09:35:00Z,bo,1,1,",
            "2026-03-01T09:50:00Z,2026-03-01T10:22:00Z,bo,2,1,39.00",
            "2026-03-01T11:00:00Z,2026-03-01T11:30:00Z,ada,1,1,",
            "2026-03-01T11:10:00Z,2026-03-01T11:40:00Z,cy,1,1,6.25");
  }

  @Test
  void sensorAverages() throws IOException {
    Cli result = run("sensor-averages");

    assertThat(result.lines())
        .containsExactly(
            "sensor,readings,celsius,minute,pane",
            "boiler,2,61.0,2026-03-01T09:00:00Z,EARLY",
            "boiler,3,63.0,2026-03-01T09:00:00Z,ON_TIME",
            "boiler,4,65.0,2026-03-01T09:00:00Z,LATE",
            "boiler,1,70.0,2026-03-01T09:01:00Z,ON_TIME",
            "boiler,1,55.0,2026-03-01T09:07:00Z,ON_TIME");
    assertThat(result.err()).contains("1 late row dropped");
  }

  @Test
  void trendingTags() throws IOException {
    assertThat(run("trending-tags").lines())
        .containsExactly(
            "window_start,window_end,tag,count",
            "2026-03-01T08:55:00Z,2026-03-01T09:05:00Z,#sea,2",
            "2026-03-01T09:00:00Z,2026-03-01T09:10:00Z,#sea,3",
            "2026-03-01T09:00:00Z,2026-03-01T09:10:00Z,#tide,2",
            "2026-03-01T09:05:00Z,2026-03-01T09:15:00Z,#tide,2");
  }

  @Test
  void purchasesByCountry() throws IOException {
    assertThat(run("purchases-by-country").lines())
        .containsExactly(
            "user,product,price,country",
            "ada,green tea,6.25,UK",
            "ada,teapot,24.50,UK",
            "bo,kettle,39.00,Norway",
            "cy,green tea,6.25,");
  }

  @Test
  void hourlyRevenueInSql() throws IOException {
    assertThat(run("hourly-revenue-sql").lines())
        .containsExactly(
            "since,purchases,revenue",
            "2026-03-01T09:00:00Z,3,69.75",
            "2026-03-01T11:00:00Z,1,6.25");
  }

  /** The jobs name their data from their own directory, which a test cannot change to. */
  private Cli run(String name) throws IOException {
    String job = Files.readString(JOBS.resolve(name + ".yaml"));
    return Cli.job(directory, job.replace("path: data/", "path: " + JOBS + "/data/"), "");
  }
}
