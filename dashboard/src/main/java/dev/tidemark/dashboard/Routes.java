package dev.tidemark.dashboard;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.Map;

/** What each path answers. */
final class Routes {
  /** A page asks again as soon as it is answered, so this is its pace. */
  private static final long POLL_MILLIS = 1000;

  private final History history;
  private final StateSearch search;

  Routes(History history, StateSearch search) {
    this.history = history;
    this.search = search;
  }

  Response answer(String path, Map<String, String> query) throws IOException, InterruptedException {
    return switch (path) {
      case "/health" -> health();
      case "/metrics" ->
          new Response(200, "text/plain; version=0.0.4", Metrics.of(history.status()));
      case "/api/batches" -> batches(query);
      case "/api/state" -> state(query);
      default -> Assets.load(path);
    };
  }

  private Response health() {
    History.Status status = history.status();
    ObjectNode body = JsonNodeFactory.instance.objectNode().put("state", status.state());
    body.set("batch", status.latest().get("batch"));
    return Response.json(status.state().equals("FAILED") ? 503 : 200, body);
  }

  private Response batches(Map<String, String> query) throws InterruptedException {
    String after = query.getOrDefault("after", "");
    if (!history.id().equals(query.get("id")) || !after.matches("\\d{1,18}")) {
      return Response.json(200, history.after(0));
    }
    history.awaitEnd(POLL_MILLIS);
    return Response.json(200, history.after(Long.parseLong(after)));
  }

  private Response state(Map<String, String> query) throws InterruptedException {
    if (history.hasEnded()) {
      return Response.text(409, "The job is not running.");
    }
    return search
        .ask(query.getOrDefault("step", ""), query.getOrDefault("key", ""))
        .map(found -> Response.json(200, found))
        .orElseGet(() -> Response.text(503, "The job is too busy to search its state."));
  }
}
