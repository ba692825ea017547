package dev.tidemark.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The HTTP side, on the JDK's server: a framework would cost each job its start-up time. */
final class Server {
  private static final int MAX_REQUESTS = 64;
  private static final long LAST_ANSWERS_MILLIS = 500;

  private final Access access;
  private final Routes routes;
  private final HttpServer http;
  private final int port;
  private final ExecutorService threads =
      new ThreadPoolExecutor(
          0, MAX_REQUESTS, 10, TimeUnit.SECONDS, new SynchronousQueue<>(), Server::daemon);

  Server(Access access, int wantedPort, Routes routes) {
    this.access = access;
    this.routes = routes;
    try {
      http = HttpServer.create(new InetSocketAddress(access.address(), wantedPort), 0);
    } catch (IOException | IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "The dashboard cannot listen on port %d of %s: %s"
              .formatted(wantedPort, access.host(), e.getMessage()),
          e);
    }
    port = http.getAddress().getPort();
    http.setExecutor(threads);
    http.createContext("/", this::handle);
    http.start();
  }

  URI url() {
    return URI.create("http://" + access.host() + ":" + port + "/");
  }

  void stop() {
    threads.shutdown();
    try {
      threads.awaitTermination(LAST_ANSWERS_MILLIS, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    http.stop(0);
    threads.shutdownNow();
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      Response response = answer(exchange);
      Headers headers = exchange.getResponseHeaders();
      headers.set("Content-Type", response.type() + "; charset=utf-8");
      headers.set("Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'");
      headers.set("X-Content-Type-Options", "nosniff");
      headers.set("Referrer-Policy", "no-referrer");
      headers.set("Cache-Control", "no-store");
      if (exchange.getRequestMethod().equals("HEAD")) {
        exchange.sendResponseHeaders(response.status(), -1);
      } else {
        byte[] body = response.bytes();
        exchange.sendResponseHeaders(response.status(), body.length);
        exchange.getResponseBody().write(body);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private Response answer(HttpExchange exchange) throws IOException, InterruptedException {
    Headers request = exchange.getRequestHeaders();
    Map<String, String> query = query(exchange.getRequestURI());
    if (!access.acceptsHost(request.getFirst("Host"))) {
      return Response.text(403, "The dashboard answers only to localhost.");
    }
    if (!access.acceptsToken(request, query.get("token"), port)) {
      exchange.getResponseHeaders().set("WWW-Authenticate", "Bearer");
      return Response.text(401, "Give the dashboard's token as ?token=... or as a bearer token.");
    }
    if (!exchange.getRequestMethod().matches("GET|HEAD")) {
      exchange.getResponseHeaders().set("Allow", "GET, HEAD");
      return Response.text(405, "The dashboard is read-only.");
    }
    if (access.needsToken() && query.containsKey("token")) {
      exchange
          .getResponseHeaders()
          .set("Set-Cookie", access.cookie(port) + "; Path=/; HttpOnly; SameSite=Strict");
    }
    return routes.answer(exchange.getRequestURI().getPath(), query);
  }

  private static Map<String, String> query(URI uri) {
    Map<String, String> query = new HashMap<>();
    for (String parameter : Objects.requireNonNullElse(uri.getRawQuery(), "").split("&", -1)) {
      String[] pair = parameter.split("=", 2);
      query.put(pair[0], pair.length == 2 ? URLDecoder.decode(pair[1], UTF_8) : "");
    }
    return query;
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "tidemark-dashboard");
    thread.setDaemon(true);
    return thread;
  }
}
