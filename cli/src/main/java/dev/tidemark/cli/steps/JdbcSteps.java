package dev.tidemark.cli.steps;

import dev.tidemark.cli.job.Setting;
import dev.tidemark.connectors.jdbc.Database;
import dev.tidemark.connectors.jdbc.JdbcRead;
import dev.tidemark.connectors.jdbc.JdbcWrite;
import java.util.List;
import java.util.stream.Stream;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;

/** ReadFromJdbc and WriteToJdbc. */
final class JdbcSteps {
  /**
   * The URL picks the driver, so Beam's {@code type} and {@code driver_class_name} are not used.
   */
  private static final List<String> KEYS =
      List.of(
          "url",
          "username",
          "password",
          "table",
          "query",
          "driver_jars",
          "driver_class_name",
          "type");

  private JdbcSteps() {}

  static PCollection<Row> read(Step step) {
    Setting config = step.config().allow(KEYS);
    Database database = database(config);
    step.plan().addSource(-1, false, false);
    return step.begin()
        .apply(
            "Rows",
            hasQuery(config)
                ? JdbcRead.query(database, config.get("query").text())
                : JdbcRead.table(database, config.get("table").text()));
  }

  static Outputs write(Step step) {
    Setting config = step.config().allow(Stream.concat(KEYS.stream(), Stream.of("key")).toList());
    Database database = database(config);
    if (hasQuery(config)) {
      if (config.find("key").isPresent()) {
        throw config.get("key").mistake("'key' is for a 'table'; a 'query' does its own upserts");
      }
      step.input().apply("Write", JdbcWrite.statement(database, config.get("query").text()));
    } else {
      if (step.plan().descriptionOf(step.input()).increments()) {
        throw config.mistake(
            "discarding panes would overwrite each other in a table; let them accumulate");
      }
      var insert = JdbcWrite.into(database, config.get("table").text());
      boolean upsert = config.find("key").isPresent() || step.plan().isAggregated(step.input());
      step.input().apply("Write", upsert ? insert.upsertBy(TextSinks.identity(step)) : insert);
    }
    step.plan().addSink();
    return Outputs.NONE;
  }

  private static boolean hasQuery(Setting config) {
    if (config.find("query").isPresent() == config.find("table").isPresent()) {
      throw config.mistake("give either 'table' or 'query'");
    }
    return config.find("query").isPresent();
  }

  private static Database database(Setting config) {
    config.find("driver_jars").ifPresent(UserClasses::loadJars);
    Database database = config.get("url").parse(Database::of);
    database = config.find("username").map(Setting::text).map(database::withUser).orElse(database);
    return config.find("password").map(Setting::text).map(database::withPassword).orElse(database);
  }
}
