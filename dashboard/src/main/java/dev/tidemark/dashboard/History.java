package dev.tidemark.dashboard;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The recent lines of a job's trace, and totals over all of them. One thread adds; any may read.
 * The lock is held only to move references, never while text is made or sent.
 */
final class History {
  static final int MAX_BATCHES = 1000;
  static final long MAX_CHARACTERS = 16_000_000;
  private static final int MAX_CHECKPOINTS = 100;

  /**
   * How the job stands.
   *
   * @param latest the last line, or an empty object
   * @param dropped late rows so far, by the step's full name
   */
  record Status(
      String state,
      JsonNode latest,
      long written,
      Map<String, Long> dropped,
      List<JsonNode> checkpoints) {}

  /** Tells a page that is still open from an earlier job on the same port to start afresh. */
  private final String id = Long.toHexString(ThreadLocalRandom.current().nextLong());

  private final CountDownLatch ended = new CountDownLatch(1);
  private final Deque<String> lines = new ArrayDeque<>();
  private final Deque<JsonNode> checkpoints = new ArrayDeque<>();
  private final Map<String, Long> dropped = new HashMap<>();
  private long written;
  private long added;
  private long characters;
  private JsonNode latest = JsonNodeFactory.instance.objectNode();
  private @Nullable JsonNode job;
  private String state = "STARTING";
  private @Nullable String notice;

  String id() {
    return id;
  }

  synchronized void start(JsonNode job) {
    this.job = job;
    state = "RUNNING";
  }

  /** Takes the line over, and adds the running totals to it. */
  void add(ObjectNode line) {
    count(line);
    String text = line.toString();
    synchronized (this) {
      latest = line;
      lines.add(text);
      added++;
      characters += text.length();
      while (lines.size() > MAX_BATCHES || (characters > MAX_CHARACTERS && lines.size() > 1)) {
        characters -= lines.remove().length();
      }
    }
  }

  synchronized void addCheckpoint(JsonNode checkpoint) {
    checkpoints.add(checkpoint);
    if (checkpoints.size() > MAX_CHECKPOINTS) {
      checkpoints.remove();
    }
  }

  synchronized void end(String finalState, @Nullable String message) {
    state = finalState;
    notice = message;
    ended.countDown();
  }

  boolean hasEnded() {
    return ended.getCount() == 0;
  }

  void awaitEnd(long millis) throws InterruptedException {
    boolean unused = ended.await(millis, TimeUnit.MILLISECONDS);
  }

  synchronized Status status() {
    return new Status(state, latest, written, Map.copyOf(dropped), List.copyOf(checkpoints));
  }

  /** What a page needs that has had the first {@code seen} lines. */
  synchronized ObjectNode after(long seen) {
    ObjectNode answer = JsonNodeFactory.instance.objectNode();
    answer.put("id", id).put("last", added).put("kept", lines.size());
    answer.put("state", state).put("notice", notice).put("now", System.currentTimeMillis());
    answer.set("job", job);
    answer.putArray("checkpoints").addAll(checkpoints);
    ArrayNode batches = answer.putArray("batches");
    lines.stream()
        .skip(Math.max(0, lines.size() - (added - seen)))
        .forEach(line -> batches.addRawValue(new RawValue(line)));
    return answer;
  }

  private synchronized void count(ObjectNode line) {
    for (JsonNode writer : line.path("writers")) {
      written += writer.path("rows").asLong();
    }
    for (JsonNode step : line.path("operators")) {
      dropped.merge(step.path("step").asText(), step.path("dropped").asLong(), Long::sum);
    }
    line.putObject("totals")
        .put("written", written)
        .put("dropped", dropped.values().stream().mapToLong(Long::longValue).sum());
  }
}
