package dev.tidemark.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;

/** An answer to a request. Everything that the dashboard serves is text. */
record Response(int status, String type, String body) {
  static Response text(int status, String message) {
    return new Response(status, "text/plain", message + "\n");
  }

  static Response json(int status, JsonNode body) {
    return new Response(status, "application/json", body.toString());
  }

  byte[] bytes() {
    return body.getBytes(UTF_8);
  }
}
