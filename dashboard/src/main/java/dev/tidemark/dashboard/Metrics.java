package dev.tidemark.dashboard;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;

/** A job's status in Prometheus' text format. */
final class Metrics {
  private final StringBuilder text = new StringBuilder();

  private Metrics() {}

  static String of(History.Status status) {
    Metrics out = new Metrics();
    out.addJob(status);
    out.addSteps(status);
    out.addCheckpoint(status.checkpoints());
    return out.text.toString();
  }

  private void addJob(History.Status status) {
    add("running", "Whether the job is running.", status.state().equals("RUNNING") ? 1 : 0);
    add(
        "batches_total",
        "Batches that did something.",
        status.latest().path("batch").asLong(-1) + 1);
    add("written_rows_total", "Results written.", status.written());
  }

  private void addSteps(History.Status status) {
    JsonNode steps = status.latest().path("steps");
    add("rows_in_total", "Rows that reached a step.", steps, step -> step.path("rowsIn"));
    add("rows_out_total", "Rows that left a step.", steps, step -> step.path("rowsOut"));
    add(
        "busy_seconds_total",
        "Time that workers spent in a step.",
        steps,
        step -> seconds(step.path("busyMillis").asLong()));
    add("watermark_seconds", "A step's output watermark, in Unix time.", steps, Metrics::watermark);
    JsonNode stateful = status.latest().path("operators");
    add("state_rows", "State rows that a step holds.", stateful, step -> step.path("stateRows"));
    add("timers", "Timers that are set in a step.", stateful, step -> step.path("timerCount"));
    add(
        "dropped_rows_total",
        "Late rows dropped, one for each window missed.",
        stateful,
        step -> status.dropped().getOrDefault(step.path("step").asText(), 0L));
  }

  private void addCheckpoint(List<JsonNode> checkpoints) {
    if (checkpoints.isEmpty()) {
      return;
    }
    JsonNode last = checkpoints.get(checkpoints.size() - 1);
    add(
        "checkpoint_time_seconds",
        "When the last checkpoint was cut.",
        seconds(millis(last.path("time"))));
    add("checkpoint_bytes", "What the last checkpoint wrote.", last.path("bytes"));
    add(
        "checkpoint_pause_seconds",
        "How long the job stood still for the last checkpoint.",
        seconds(last.path("pauseMillis").asLong()));
  }

  private void add(String name, String help, Object value) {
    describe(name, help);
    text.append("tidemark_%s %s\n".formatted(name, value));
  }

  private void add(String name, String help, JsonNode steps, Function<JsonNode, Object> value) {
    describe(name, help);
    for (JsonNode step : steps) {
      String label =
          step.path("step")
              .asText()
              .replace("\\", "\\\\")
              .replace("\"", "\\\"")
              .replace("\n", "\\n");
      text.append("tidemark_%s{step=\"%s\"} %s\n".formatted(name, label, value.apply(step)));
    }
  }

  private void describe(String name, String help) {
    text.append("# HELP tidemark_%s %s\n".formatted(name, help));
    text.append(
        "# TYPE tidemark_%s %s\n".formatted(name, name.endsWith("_total") ? "counter" : "gauge"));
  }

  private static String watermark(JsonNode step) {
    if (!step.path("watermark").isTextual()) {
      return "-Inf";
    }
    long millis = millis(step.path("watermark"));
    return millis < BoundedWindow.TIMESTAMP_MAX_VALUE.getMillis() ? seconds(millis) : "+Inf";
  }

  private static long millis(JsonNode time) {
    return Instant.parse(time.asText()).toEpochMilli();
  }

  private static String seconds(long millis) {
    return BigDecimal.valueOf(millis, 3).toPlainString();
  }
}
