package dev.tidemark.dashboard;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tidemark.runner.console.TraceFormat;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what {@code --explain=json} wrote. Of a long run it keeps the end, and the totals. */
final class TraceReader {
  private static final JsonMapper MAPPER =
      JsonMapper.builder()
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private final Path file;
  private final History history = new History();
  private int batches;
  private @Nullable String notice;

  private TraceReader(Path file) {
    this.file = file;
  }

  static History read(Path file) {
    TraceReader reader = new TraceReader(file);
    try (InputStream in = new FileInputStream(file.toFile());
        JsonParser parser = MAPPER.createParser(in)) {
      reader.readLines(parser);
    } catch (IOException e) {
      throw new IllegalArgumentException("Cannot read the trace " + e.getMessage(), e);
    }
    if (reader.batches == 0) {
      throw new IllegalArgumentException(file + ": the trace holds no batches");
    }
    reader.history.end("SAVED", reader.notice);
    return reader.history;
  }

  private void readLines(JsonParser parser) throws IOException {
    try {
      while (parser.nextToken() != null) {
        int number = parser.currentTokenLocation().getLineNr();
        add(parser.readValueAsTree(), number);
      }
    } catch (JsonProcessingException e) {
      int number = parser.currentLocation().getLineNr();
      if (batches == 0 || !isLastLine(number)) {
        throw refusal(number, "this is not a line of --explain=json: " + e.getOriginalMessage());
      }
      // The job was killed, or is still writing.
      notice = "The trace's last line is incomplete, and is left out.";
    }
  }

  private boolean isLastLine(int number) throws IOException {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (Stream<String> lines = Files.lines(file, StandardCharsets.ISO_8859_1)) {
      return lines.count() == number;
    }
  }

  private void add(JsonNode line, int number) {
    int version = line.path("version").asInt();
    if (version > TraceFormat.VERSION) {
      throw refusal(number, "trace format " + version + " needs a newer Tidemark");
    }
    if (version < 1
        || !(line instanceof ObjectNode batch)
        || !Stream.of("written", "writers", "operators", "steps")
            .allMatch(field -> line.path(field).isArray())) {
      throw refusal(number, "this is not a line of --explain=json");
    }
    JsonNode job = batch.remove("job");
    if (job != null) {
      history.start(job);
    } else if (batches == 0) {
      throw refusal(number, "the trace's first line, which describes the job, is missing");
    }
    batch.path("checkpoints").forEach(history::addCheckpoint);
    history.add(batch);
    batches++;
  }

  private IllegalArgumentException refusal(int line, String reason) {
    return new IllegalArgumentException(file + ":" + line + ": " + reason);
  }
}
