package dev.tidemark.connectors.jdbc;

import dev.tidemark.connectors.ConnectorException;
import dev.tidemark.connectors.internal.Outage;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Impulse;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;

/** Reads the result of a query once. Applying it asks the database for the result's columns. */
public final class JdbcRead extends PTransform<PBegin, PCollection<Row>> {
  private static final long serialVersionUID = 1L;
  private static final int FETCH_ROWS = 10_000;

  private final Database database;
  private final String sql;

  private JdbcRead(Database database, String sql) {
    this.database = database;
    this.sql = sql;
  }

  public static JdbcRead query(Database database, String sql) {
    return new JdbcRead(database.existing(), sql);
  }

  /** Reads all of a table, or {@code schema.table}. */
  public static JdbcRead table(Database database, String table) {
    return query(database, "SELECT * FROM " + Table.quoteTable(table));
  }

  @Override
  public PCollection<Row> expand(PBegin begin) {
    Schema schema;
    try (Connection connection = database.connectOrFail();
        PreparedStatement statement = connection.prepareStatement(sql)) {
      schema = ResultRows.schemaOf(statement, database.dialect);
    } catch (SQLException e) {
      throw cannotRead(database, e);
    }
    return begin
        .apply(Impulse.create())
        .apply("Query", ParDo.of(new Query(database, sql, schema)))
        .setRowSchema(schema);
  }

  private static ConnectorException cannotRead(Database database, SQLException cause) {
    return new ConnectorException("cannot read " + database + ": " + Outage.reason(cause), cause);
  }

  static final class Query extends DoFn<byte[], Row> {
    private static final long serialVersionUID = 1L;

    private final Database database;
    private final String sql;
    private final Schema schema;

    Query(Database database, String sql, Schema schema) {
      this.database = database;
      this.sql = sql;
      this.schema = schema;
    }

    @ProcessElement
    public void process(OutputReceiver<Row> out) {
      try (Connection connection = database.connectOrFail();
          PreparedStatement statement = connection.prepareStatement(sql)) {
        statement.setFetchSize(FETCH_ROWS);
        ResultSet result = statement.executeQuery();
        while (result.next()) {
          out.output(ResultRows.current(result, schema));
        }
      } catch (SQLException e) {
        throw cannotRead(database, e);
      }
    }
  }
}
