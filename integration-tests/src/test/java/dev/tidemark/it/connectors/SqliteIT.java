package dev.tidemark.it.connectors;

import static dev.tidemark.it.support.Events.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.connectors.jdbc.Database;
import dev.tidemark.connectors.jdbc.JdbcRead;
import dev.tidemark.it.support.Child;
import dev.tidemark.it.support.Events;
import dev.tidemark.it.support.Jobs;
import dev.tidemark.it.support.Tidemark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.values.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteIT {
  @Test
  void updatesLeaveTheLatestRowAndLoadNoOtherConnector(@TempDir Path directory) throws IOException {
    Files.write(directory.resolve("e.jsonl"), List.of(json("a", 1), json("a", 2), json("a", 3)));
    String url = "jdbc:sqlite:" + directory.resolve("results.db");
    var command = Events.aggregate("e.jsonl", "--mode=update", "--batch-rows=1", "--output", url);
    var logClasses = Map.of("TIDEMARK_JAVA_OPTS", "-Xlog:class+load:file=classes.log");

    try (Child job = Tidemark.start(directory, logClasses, command)) {
      job.awaitSuccess();
    }

    assertThat(Jobs.take(1, Jobs.pipeline().apply(JdbcRead.table(Database.of(url), "results"))))
        .map(row -> ((Row) row).getInt64("count"))
        .containsExactly(3L);
    assertThat(Files.readAllLines(directory.resolve("classes.log")))
        .anyMatch(line -> line.contains("org.sqlite."))
        .noneMatch(line -> line.contains("org.apache.kafka.") || line.contains("software.amazon."));
  }
}
