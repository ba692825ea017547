package dev.tidemark.connectors.jdbc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.values.Row;

/** The user's own statement, with one parameter for each field. */
record UserStatement(Dialect dialect, String sql, Schema schema) implements Statements {
  @Override
  public void prepare(Connection connection) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      int parameters = statement.getParameterMetaData().getParameterCount();
      if (parameters != schema.getFieldCount()) {
        throw new SQLException(
            "the statement has %d parameters, but needs one for each of %s"
                .formatted(parameters, schema.getFieldNames()));
      }
    }
  }

  @Override
  public void write(Connection connection, List<Row> rows) throws SQLException {
    Statements.runForEach(connection, dialect, sql, rows);
  }
}
