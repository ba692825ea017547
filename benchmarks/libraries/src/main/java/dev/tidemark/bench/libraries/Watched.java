package dev.tidemark.bench.libraries;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tidemark.bench.beam.BeamJobs;
import dev.tidemark.bench.workload.Job;
import dev.tidemark.bench.workload.Settings;
import dev.tidemark.runner.inspect.ViewOptions;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.beam.sdk.PipelineResult;

/**
 * A Beam job with every view on its class path, and if asked, with a page open on its dashboard.
 */
public final class Watched {
  private static final AtomicInteger ANSWERS = new AtomicInteger();

  private Watched() {}

  public static void main(String[] arguments) {
    Job.execute(arguments, Watched::run);
  }

  private static void run(Settings settings) throws IOException {
    ViewOptions options = BeamJobs.options(settings).as(ViewOptions.class);
    if (!settings.has("watch")) {
      BeamJobs.build(settings, options).run().waitUntilFinish();
      return;
    }
    int port = freePort();
    options.setDashboardPort(port);
    PipelineResult job = BeamJobs.build(settings, options).run();
    new Thread(() -> poll("http://127.0.0.1:" + port + "/api/batches"), "page").start();
    job.waitUntilFinish();
    if (ANSWERS.get() == 0) {
      throw new IllegalStateException("The dashboard never answered");
    }
  }

  /** Asks what the page asks, as often as the page does, until the dashboard closes. */
  private static void poll(String url) {
    ObjectMapper json = new ObjectMapper();
    try {
      String query = "";
      while (true) {
        JsonNode answer = json.readTree(URI.create(url + query).toURL().openStream());
        ANSWERS.incrementAndGet();
        query = "?id=" + answer.get("id").asText() + "&after=" + answer.get("last").asLong();
      }
    } catch (IOException closed) {
      System.err.println("The page stopped after " + ANSWERS + " answers: " + closed);
    }
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }
}
