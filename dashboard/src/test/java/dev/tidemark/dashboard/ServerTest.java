package dev.tidemark.dashboard;

import static dev.tidemark.dashboard.CountingJob.get;
import static dev.tidemark.dashboard.CountingJob.options;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tidemark.runner.TidemarkOptions;
import java.io.IOException;
import java.net.Socket;
import java.net.URLEncoder;
import java.util.stream.IntStream;
import org.apache.beam.sdk.Pipeline.PipelineExecutionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class ServerTest {
  private static Socket send(Dashboard dashboard, String request, String host) throws IOException {
    Socket socket = new Socket(dashboard.url().getHost(), dashboard.url().getPort());
    String text = request + " HTTP/1.1\r\nHost: " + host + "\r\nConnection: close\r\n\r\n";
    socket.getOutputStream().write(text.getBytes(UTF_8));
    return socket;
  }

  private static String answer(Dashboard dashboard, String request, String host)
      throws IOException {
    try (Socket socket = send(dashboard, request, host)) {
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  private static JsonNode json(Dashboard dashboard, String path) throws Exception {
    return new ObjectMapper().readTree(get(dashboard, path).body());
  }

  @Test
  void metricsAndHealthFollowTheJob() throws Exception {
    try (CountingJob job = new CountingJob("Count \"words\"", options())) {
      job.feed(1, 12, "a", "a", "b").feed(15, 12, "c").feed(2, 12, "late");

      assertThat(get(job.dashboard, "health").body())
          .isEqualTo("{\"state\":\"RUNNING\",\"batch\":2}");
      String step = "\\{step=\"Count \\\\\"words\\\\\"[^\"]*\"}";
      assertThat(get(job.dashboard, "metrics").body())
          .contains("tidemark_running 1\n", "tidemark_batches_total 3\n")
          .contains("# TYPE tidemark_written_rows_total counter\ntidemark_written_rows_total 2\n")
          .containsPattern("tidemark_rows_out_total\\{step=\"Words[^\"]*\"} 5\n")
          .containsPattern("tidemark_watermark_seconds\\{step=\"Words[^\"]*\"} 12.000\n")
          .containsPattern("tidemark_state_rows" + step + " 1\n")
          .containsPattern("tidemark_dropped_rows_total" + step + " 1\n");

      assertThatThrownBy(() -> job.feed(15, 12, CountingJob.POISON))
          .isInstanceOf(PipelineExecutionException.class);
      assertThat(get(job.dashboard, "health").statusCode()).isEqualTo(503);
      assertThat(json(job.dashboard, "api/batches").get("notice").asText()).contains("poisoned");
    }
  }

  @Test
  void aSearchFindsRowsThatWereNeverListed() throws Exception {
    try (CountingJob job = new CountingJob()) {
      job.feed(1, 1, IntStream.range(0, 2000).mapToObj(i -> "k" + i).toArray(String[]::new));
      job.feed(11, 1, "a Needle&co");
      JsonNode listed = json(job.dashboard, "api/batches").at("/batches/0/operators/0");
      String step = URLEncoder.encode(listed.get("step").asText(), UTF_8);

      JsonNode found =
          json(job.dashboard, "api/state?key=needle%26&step=" + step).at("/operators/0");

      assertThat(listed.get("state")).hasSize(100);
      assertThat(found.get("state").findValuesAsText("key")).containsExactly("a Needle&co");
    }
  }

  @Test
  void totalsAreExactHoweverBatchesAreJoined() throws Exception {
    try (CountingJob job = new CountingJob()) {
      String[] words = IntStream.range(0, 150).mapToObj(i -> "k" + i).toArray(String[]::new);
      for (int i = 1; i <= 20; i++) {
        job.feed(10 * i - 1, 10 * i, words).feed(0, 10 * i, words);
      }
      job.driver.finish();

      JsonNode batches = json(job.dashboard, "api/batches").get("batches");
      assertThat(batches.get(batches.size() - 1).get("totals").toString())
          .isEqualTo("{\"written\":3000,\"dropped\":3000}");
    }
  }

  @Test
  @Timeout(60)
  void aBrowserThatReadsNothingDoesNotHoldTheJob() throws Exception {
    try (CountingJob job = new CountingJob()) {
      // More than a socket's buffers take, so that the server's thread blocks.
      String large = "x".repeat(2_000_000);
      job.feed(1, 10, large + 1, large + 2, large + 3);
      try (Socket stuck = send(job.dashboard, "GET /api/batches", "localhost")) {
        assertThat(stuck.getInputStream().read()).isEqualTo('H');
        job.feed(11, 20, "a").driver.finish();
        assertThat(json(job.dashboard, "health").get("state").asText()).isEqualTo("DONE");
      }
    }
  }

  @Test
  void itAnswersOnlyReadsThatNameLoopback() throws Exception {
    try (Dashboard dashboard = Dashboard.start(options())) {
      assertThat(dashboard.url().getHost()).isEqualTo("127.0.0.1");
      assertThat(answer(dashboard, "GET /", "localhost:9999"))
          .startsWith("HTTP/1.1 200")
          .contains("default-src 'self'", "<title>Tidemark</title>");
      assertThat(answer(dashboard, "GET /health", "localhost.example:80"))
          .startsWith("HTTP/1.1 403");
      assertThat(answer(dashboard, "POST /health", "localhost")).startsWith("HTTP/1.1 405");
      assertThat(answer(dashboard, "GET /../page/app.js", "localhost")).startsWith("HTTP/1.1 404");
      assertThat(answer(dashboard, "GET /Server.class", "localhost")).startsWith("HTTP/1.1 404");
    }
  }

  @Test
  void aTokenIsAskedForOnEveryPath() throws Exception {
    try (Dashboard dashboard = Dashboard.start(options("--dashboardToken=s3c;ret"))) {
      assertThat(get(dashboard, "metrics").statusCode()).isEqualTo(401);
      assertThat(get(dashboard, "?token=wrong").statusCode()).isEqualTo(401);
      assertThat(get(dashboard, "metrics", "Authorization", "Bearer s3c;ret").statusCode())
          .isEqualTo(200);

      String cookie =
          get(dashboard, "?token=s3c%3Bret").headers().firstValue("Set-Cookie").orElseThrow();
      assertThat(cookie).contains("HttpOnly", "SameSite=Strict");
      assertThat(get(dashboard, "app.js", "Cookie", cookie.split(";", -1)[0]).statusCode())
          .isEqualTo(200);
    }
  }

  @Test
  void anAddressBeyondLoopbackNeedsAToken() {
    assertThatThrownBy(() -> new Access("0.0.0.0", "")).hasMessageContaining("needs a token");
    assertThat(new Access("0.0.0.0", "secret").acceptsHost("jobs.example:4040")).isTrue();
  }

  @Test
  void aPortInUseIsNamed() {
    try (Dashboard first = Dashboard.start(options())) {
      TidemarkOptions options = options("--dashboardPort=" + first.url().getPort());
      assertThatThrownBy(() -> Dashboard.start(options))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining("cannot listen on port " + first.url().getPort());
    }
  }
}
