package dev.tidemark.connectors.jdbc;

import java.io.Serializable;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/** The SQL that writes rows. The caller commits. */
interface Statements extends Serializable {
  /** Makes the database ready for rows, or fails if it could not take them. */
  void prepare(Connection connection) throws SQLException;

  void write(Connection connection, List<Row> rows) throws SQLException;

  /** Runs a statement that has one parameter for each field, once for each row. */
  static void runForEach(Connection connection, Dialect dialect, String sql, List<Row> rows)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (Row row : rows) {
        for (int field = 0; field < row.getFieldCount(); field++) {
          bind(statement, dialect, field + 1, row.getValue(field));
        }
        statement.addBatch();
      }
      statement.executeBatch();
    }
  }

  static void bind(PreparedStatement statement, Dialect dialect, int index, @Nullable Object value)
      throws SQLException {
    statement.setObject(index, value == null ? null : dialect.toDatabase(ColumnType.plain(value)));
  }
}
