package dev.tidemark.connectors.jdbc;

import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/**
 * The SQL for a table with a column for each field. Every name is quoted and every value is a
 * parameter.
 *
 * @param keys the columns to upsert by, or null to insert
 */
record Table(Dialect dialect, String name, Schema schema, @Nullable List<String> keys)
    implements Statements {

  Table {
    for (String key : keys == null ? List.<String>of() : keys) {
      if (!schema.hasField(key)) {
        throw new IllegalArgumentException(
            "cannot upsert by '%s': the columns are %s"
                .formatted(key, String.join(", ", schema.getFieldNames())));
      }
    }
  }

  /** Quotes a table's name, which may be {@code schema.table}. */
  static String quoteTable(String name) {
    return Stream.of(name.split("\\.", 2)).map(Table::quote).collect(joining("."));
  }

  private static String quote(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  @Override
  public void prepare(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      // A user who may only write to the table is refused even CREATE TABLE IF NOT EXISTS.
      if (!exists(statement)) {
        connection.rollback();
        statement.execute(create());
      }
      rehearse(statement);
    }
  }

  private boolean exists(Statement statement) throws SQLException {
    try {
      return statement.execute("SELECT 1 FROM " + quoteTable(name) + " WHERE 1 = 0");
    } catch (SQLException e) {
      if (dialect.mayPass(e)) {
        throw e;
      }
      return false;
    }
  }

  /** Inserts no rows, so that a table of the wrong shape fails the job before it starts. */
  private void rehearse(Statement statement) throws SQLException {
    try {
      statement.execute(insert("SELECT " + forEachField("NULL") + " WHERE 1 = 0"));
    } catch (SQLException e) {
      if (dialect.mayPass(e)) {
        throw e;
      }
      String constraint = keys == null || keys.isEmpty() ? "" : ", and UNIQUE (" + list(keys) + ")";
      throw new SQLException(
          "it needs the columns %s%s. The database says: %s"
              .formatted(list(schema.getFieldNames()), constraint, e.getMessage()));
    }
  }

  @Override
  public void write(Connection connection, List<Row> rows) throws SQLException {
    List<Row> plain = new ArrayList<>(rows.size());
    for (Row row : rows) {
      if (keys != null
          && (keys.isEmpty() || keys.stream().anyMatch(k -> row.getValue(k) == null))) {
        if (!update(connection, row, keys)) {
          insertAll(connection, List.of(row));
        }
      } else {
        plain.add(row);
      }
    }
    insertAll(connection, plain);
  }

  private void insertAll(Connection connection, List<Row> rows) throws SQLException {
    Statements.runForEach(connection, dialect, insert("VALUES (" + forEachField("?") + ")"), rows);
  }

  /** For the rows that ON CONFLICT misses, since a unique constraint lets nulls repeat. */
  private boolean update(Connection connection, Row row, List<String> keys) throws SQLException {
    List<@Nullable Object> values = new ArrayList<>();
    schema.getFieldNames().forEach(column -> values.add(row.getValue(column)));
    StringBuilder sql = new StringBuilder("UPDATE ").append(quoteTable(name));
    sql.append(" SET ").append(assignments(column -> "?")).append(" WHERE 1 = 1");
    for (String key : keys) {
      Object value = row.getValue(key);
      sql.append(" AND ").append(quote(key)).append(value == null ? " IS NULL" : " = ?");
      if (value != null) {
        values.add(value);
      }
    }
    try (PreparedStatement statement = connection.prepareStatement(sql.toString())) {
      for (int i = 0; i < values.size(); i++) {
        Statements.bind(statement, dialect, i + 1, values.get(i));
      }
      return statement.executeUpdate() > 0;
    }
  }

  private String create() {
    String columns =
        schema.getFields().stream()
            .map(field -> quote(field.getName()) + " " + dialect.typeName(ColumnType.of(field)))
            .collect(joining(", "));
    String constraint = keys == null || keys.isEmpty() ? "" : ", UNIQUE (" + list(keys) + ")";
    return "CREATE TABLE IF NOT EXISTS %s (%s%s)".formatted(quoteTable(name), columns, constraint);
  }

  private String insert(String rows) {
    String sql =
        "INSERT INTO %s (%s) %s".formatted(quoteTable(name), list(schema.getFieldNames()), rows);
    if (keys == null || keys.isEmpty()) {
      return sql;
    }
    return "%s ON CONFLICT (%s) DO UPDATE SET %s"
        .formatted(sql, list(keys), assignments(column -> "excluded." + column));
  }

  private String assignments(UnaryOperator<String> valueOfColumn) {
    return schema.getFieldNames().stream()
        .map(Table::quote)
        .map(column -> column + " = " + valueOfColumn.apply(column))
        .collect(joining(", "));
  }

  private String forEachField(String text) {
    return String.join(", ", Collections.nCopies(schema.getFieldCount(), text));
  }

  private static String list(List<String> columns) {
    return columns.stream().map(Table::quote).collect(joining(", "));
  }
}
