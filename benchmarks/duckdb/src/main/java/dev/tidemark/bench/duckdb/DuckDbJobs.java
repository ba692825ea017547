package dev.tidemark.bench.duckdb;

import dev.tidemark.bench.workload.Job;
import dev.tidemark.bench.workload.Settings;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** Queries over a file, whose format and types DuckDB works out as {@code aggregate} does. */
public final class DuckDbJobs {
  private static final String HOURLY_FARES =
      """
      SELECT hour AS window_start, hour + INTERVAL 1 HOUR AS window_end, pickup_borough, count, sum_fare
      FROM (SELECT date_trunc('hour', pickup::TIMESTAMP) AS hour, pickup_borough,
                   count(*) AS count, sum(fare) AS sum_fare
            FROM query_table(getvariable('file')) GROUP BY ALL)
      ORDER BY ALL""";

  private static final String LEDGER_TOTALS =
      "SELECT id, count(*), sum(amount) FROM query_table(getvariable('file')) GROUP BY id";

  private DuckDbJobs() {}

  public static void main(String[] arguments) {
    Job.execute(arguments, DuckDbJobs::run);
  }

  private static void run(Settings settings) throws SQLException {
    String query =
        switch (settings.text("job")) {
          case "taxis" -> HOURLY_FARES;
          case "ledger" -> LEDGER_TOTALS;
          default -> throw settings.unknown("job");
        };
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duck.createStatement()) {
      statement.execute("SET autoinstall_known_extensions = false");
      statement.execute("SET threads = " + Settings.cores());
      statement.execute("SET VARIABLE file = '" + settings.text("file").replace("'", "''") + "'");
      statement.execute("COPY (" + query + ") TO 'result.csv'");
    }
  }
}
