package dev.tidemark.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Replays recordings of Spark's Structured Streaming, one file for each batch. */
class SparkReplayTest {
  private static final Path RECORDINGS = Path.of("../../shared/spark/structured.json");
  private static final ObjectMapper JSON = new ObjectMapper();

  /** Spark counts dropped groups. These are the dropped rows, where that differs. */
  private static final Map<String, List<Integer>> DROPPED_ROWS =
      Map.of(
          "readme_example", List.of(0, 0, 1, 0, 3, 0),
          "session_late_rows", List.of(0, 0, 2, 1, 0, 0, 0),
          "dropped_after_partial_aggregation", List.of(0, 3, 3, 4, 0),
          "dropped_two_input_partitions", List.of(0, 3, 3, 4, 0),
          "session_dropped_count", List.of(0, 3, 2, 1, 0));

  /** Beam's model has other results for these, which the two tests at the end hold. */
  private static final List<String> DIFFERENT = List.of("session_abutting", "before_1970");

  @TempDir Path directory;

  @TestFactory
  Stream<DynamicTest> eachBatchAgrees() throws IOException {
    assumeTrue(Files.exists(RECORDINGS));
    return items(JSON.readTree(RECORDINGS.toFile()))
        .filter(recording -> !DIFFERENT.contains(recording.get("name").asText()))
        .map(recording -> dynamicTest(recording.get("name").asText(), () -> replay(recording)));
  }

  @Test
  void sessionsThatOnlyTouchStayApart() {
    Cli result =
        Cli.run(
            "aggregate",
            rows("a,10,1\na,20,2\nb,10,3\nb,19,4\n"),
            "--time at --key key --window session:10s --watermark 30s --batch-rows 1");

    assertThat(result.lines())
        .endsWith(
            "1970-01-01T00:00:10Z,1970-01-01T00:00:20Z,a,1",
            "1970-01-01T00:00:10Z,1970-01-01T00:00:29Z,b,2",
            "1970-01-01T00:00:20Z,1970-01-01T00:00:30Z,a,1");
  }

  @Test
  void theWatermarkDoesNotStartAt1970() {
    Cli result =
        Cli.run(
            "aggregate",
            rows("a,-25,1\na,-15,2\na,-12,3\na,3,4\na,-11,5\n"),
            "--time at --window fixed:10s --watermark 5s --batch-rows 1");

    assertThat(result.lines())
        .endsWith(
            "1969-12-31T23:59:30Z,1969-12-31T23:59:40Z,1",
            "1969-12-31T23:59:40Z,1969-12-31T23:59:50Z,2",
            "1970-01-01T00:00:00Z,1970-01-01T00:00:10Z,1");
    assertThat(result.err()).contains("1 late row dropped");
  }

  private void replay(JsonNode recording) throws IOException {
    String name = recording.get("name").asText();
    boolean complete = recording.get("mode").asText().equals("complete");
    Map<Integer, JsonNode> reports = run(recording);
    Map<String, String> table = new HashMap<>();
    long previousWatermark = 0;
    for (int batch = 0; batch < recording.get("batches").size(); batch++) {
      String where = name + ", batch " + batch;
      JsonNode spark = recording.get("batches").get(batch);
      JsonNode step = reports.get(batch).get("operators").get(0);

      if (!complete) {
        table.clear();
      }
      items(reports.get(batch).get("written"))
          .forEach(row -> table.put(group(row), row.get("count") + " " + row.get("sum_value")));
      assertThat(table).as(where).isEqualTo(totals(spark.get("written")));

      Map<String, String> state = new HashMap<>();
      items(step.get("state"))
          .forEach(row -> state.put(group(row), row.get("value").asText().replaceAll("[{},]", "")));
      assertThat(state).as(where).isEqualTo(totals(spark.get("state")));

      long watermark = Math.max(0, second(step.get("watermark")));
      assertThat(complete ? previousWatermark : watermark)
          .as(where)
          .isEqualTo(spark.get("watermark").asLong());
      previousWatermark = watermark;

      int dropped =
          DROPPED_ROWS.containsKey(name)
              ? DROPPED_ROWS.get(name).get(batch)
              : spark.get("dropped").asInt();
      assertThat(step.get("dropped").asInt()).as(where).isEqualTo(dropped);
    }
  }

  private Map<Integer, JsonNode> run(JsonNode recording) throws IOException {
    Path files = Files.createDirectory(directory.resolve(recording.get("name").asText()));
    int number = 10;
    for (JsonNode batch : recording.get("batches")) {
      List<String> lines = new ArrayList<>(List.of("key,at,value"));
      batch
          .get("input")
          .forEach(row -> lines.add(row.get(0).asText() + "," + row.get(1) + "," + row.get(2)));
      Files.write(files.resolve(number++ + ".csv"), lines);
    }
    JsonNode window = recording.get("window");
    String windows =
        switch (window.get("type").asText()) {
          case "tumbling" -> "fixed:" + window.get("size") + "s";
          case "sliding" -> "sliding:" + window.get("size") + "s/" + window.get("slide") + "s";
          default -> "session:" + window.get("gap") + "s";
        };
    Cli result =
        Cli.run(
            "aggregate",
            files,
            "--time at --agg count,sum:value --explain=json --window " + windows,
            "--watermark "
                + recording.get("delay_seconds")
                + "s --mode "
                + recording.get("mode").asText(),
            recording.get("keyed").asBoolean() ? "--key key" : "");
    Map<Integer, JsonNode> reports = new HashMap<>();
    for (String line : result.lines()) {
      JsonNode report = JSON.readTree(line);
      reports.put(report.get("batch").asInt(), report);
    }
    return reports;
  }

  private Path rows(String lines) {
    return Cli.write(directory, "rows.csv", "key,at,value\n" + lines);
  }

  private static Map<String, String> totals(JsonNode sparkRows) {
    Map<String, String> totals = new HashMap<>();
    sparkRows.forEach(
        row ->
            totals.put(
                row.path("key").asText("") + " " + row.get("start") + " " + row.get("end"),
                row.get("count") + " " + row.get("sum")));
    return totals;
  }

  private static String group(JsonNode row) {
    JsonNode key = row.path("key").isObject() ? row.get("key").get("key") : row.path("key");
    return key.asText("")
        + " "
        + second(row.get("window_start"))
        + " "
        + second(row.get("window_end"));
  }

  private static long second(JsonNode time) {
    return Instant.parse(time.asText()).getEpochSecond();
  }

  private static Stream<JsonNode> items(JsonNode array) {
    return StreamSupport.stream(array.spliterator(), false);
  }
}
