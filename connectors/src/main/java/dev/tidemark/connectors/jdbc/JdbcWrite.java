package dev.tidemark.connectors.jdbc;

import dev.tidemark.connectors.ConnectorException;
import dev.tidemark.connectors.internal.Gather;
import dev.tidemark.connectors.internal.Outage;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PDone;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TupleTag;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows to a database as they come, and waits out a restart of the server. A replay writes
 * rows again, which changes nothing if they are {@link #upsertBy upserted}.
 */
public final class JdbcWrite extends PTransform<PCollection<Row>, PDone> {
  private static final long serialVersionUID = 1L;

  private final Database database;
  private final @Nullable String table;
  private final @Nullable List<String> keys;
  private final @Nullable String sql;

  private JdbcWrite(
      Database database,
      @Nullable String table,
      @Nullable List<String> keys,
      @Nullable String sql) {
    this.database = database;
    this.table = table;
    this.keys = keys;
    this.sql = sql;
  }

  /** Inserts into a table, or {@code schema.table}, which is created if it is missing. */
  public static JdbcWrite into(Database database, String table) {
    if (table.isBlank()) {
      throw new IllegalArgumentException("a table needs a name");
    }
    return new JdbcWrite(database, table, null, null);
  }

  /** Runs a statement for each row, with the row's fields as its parameters, in order. */
  public static JdbcWrite statement(Database database, String sql) {
    return new JdbcWrite(database, null, null, sql);
  }

  /**
   * Replaces the table's row that has the same values in these columns, where null matches null.
   * With no columns, the table holds one row.
   */
  public JdbcWrite upsertBy(List<String> keyColumns) {
    if (table == null) {
      throw new IllegalArgumentException("upsertBy is for a table, not for a statement");
    }
    return new JdbcWrite(database, table, List.copyOf(keyColumns), null);
  }

  @Override
  public PDone expand(PCollection<Row> rows) {
    rows.apply("Gather", new Gather<>())
        .apply("Write", ParDo.of(new WriteRows(database, statements(rows.getSchema()), target())));
    return PDone.in(rows.getPipeline());
  }

  /** Creates or checks the table as the job starts, so that a mistake does not wait for a row. */
  @Override
  public void validate(
      @Nullable PipelineOptions options,
      Map<TupleTag<?>, PCollection<?>> inputs,
      Map<TupleTag<?>, PCollection<?>> outputs) {
    try (Connection connection = database.connectOrFail()) {
      statements(inputs.values().iterator().next().getSchema()).prepare(connection);
      connection.commit();
    } catch (SQLException e) {
      throw new ConnectorException("cannot write to " + target() + ": " + Outage.reason(e), e);
    }
  }

  private Statements statements(Schema schema) {
    schema.getFields().forEach(ColumnType::of);
    return table != null
        ? new Table(database.dialect, table, schema, keys)
        : new UserStatement(database.dialect, Objects.requireNonNull(sql), schema);
  }

  private String target() {
    return table != null ? "table " + table + " of " + database : database.toString();
  }
}
