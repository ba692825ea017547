package dev.tidemark.connectors.jdbc;

import dev.tidemark.connectors.internal.Outage;
import dev.tidemark.connectors.internal.Portions;
import dev.tidemark.io.IoMetrics;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.apache.beam.sdk.metrics.Metrics;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/**
 * Commits each group of rows before it returns, so no checkpoint passes a row that is unwritten.
 */
final class WriteRows extends DoFn<KV<Integer, Iterable<Row>>, Void> {
  private static final long serialVersionUID = 1L;
  private static final int TRANSACTION_ROWS = 20_000;

  private final Database database;
  private final Statements statements;
  private final String target;
  private transient @Nullable Connection connection;

  WriteRows(Database database, Statements statements, String target) {
    this.database = database;
    this.statements = statements;
    this.target = target;
  }

  @ProcessElement
  public void process(@Element KV<Integer, Iterable<Row>> group) {
    Outage outage = new Outage(target);
    Portions.forEach(
        group.getValue(),
        row -> 1,
        TRANSACTION_ROWS,
        rows -> {
          outage.retry(() -> commit(rows), this::mayPass);
          Metrics.counter(IoMetrics.NAMESPACE, IoMetrics.RESULTS).inc(rows.size());
        });
  }

  private void commit(List<Row> rows) throws SQLException {
    try {
      if (connection == null) {
        connection = database.connect();
      }
      statements.write(connection, rows);
      connection.commit();
    } catch (SQLException e) {
      disconnect();
      throw e;
    }
  }

  private boolean mayPass(Exception failure) {
    return failure instanceof SQLException e && database.dialect.mayPass(e);
  }

  @Teardown
  public void disconnect() throws SQLException {
    Connection open = connection;
    connection = null;
    if (open != null) {
      open.close();
    }
  }
}
