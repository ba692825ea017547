package dev.tidemark.connectors.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tidemark.connectors.ConnectorException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.runners.direct.DirectRunner;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.joda.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs on Beam's own runner, which also shows that the transforms are plain Beam. */
class SqliteTest {
  private static final Schema COUNTS =
      Schema.builder()
          .addNullableStringField("a")
          .addNullableStringField("b")
          .addInt64Field("n")
          .build();

  private Database database;

  @BeforeEach
  void name(@TempDir Path directory) {
    database = Database.of("jdbc:sqlite:" + directory.resolve("test.db"));
  }

  @Test
  void upsertsByKeysThatMayBeNull() throws SQLException {
    JdbcWrite write = JdbcWrite.into(database, "t").upsertBy(List.of("a", "b"));

    write(write, count("x", "y", 1), count("x", null, 2), count(null, null, 3), count("", "", 4));
    write(
        write, count("x", "y", 5), count("x", null, 6), count(null, null, 7), count(null, "x", 8));

    assertThat(query("SELECT quote(a) || quote(b) || n FROM t"))
        .containsExactlyInAnyOrder("'x''y'5", "'x'NULL6", "NULLNULL7", "''''4", "NULL'x'8");
  }

  @Test
  void withNoKeysTheTableHoldsOneRow() throws SQLException {
    JdbcWrite write = JdbcWrite.into(database, "t").upsertBy(List.of());

    write(write, count("x", "y", 1));
    write(write, count("z", "y", 2));

    assertThat(query("SELECT a || n FROM t")).containsExactly("z2");
  }

  @Test
  void namesAndValuesStayData() throws SQLException {
    String text = "x\"); DROP TABLE t; --'?";
    Schema schema = Schema.builder().addStringField(text).addStringField("select").build();

    write(
        JdbcWrite.into(database, text).upsertBy(List.of(text)),
        Row.withSchema(schema).addValues(text, "'").build());

    assertThat(query("SELECT name FROM sqlite_master WHERE type = 'table'")).containsExactly(text);
    assertThat(query("SELECT * FROM " + Table.quoteTable(text))).containsExactly(text);
  }

  @Test
  void decimalsAreNumbersWhereTheyFitAndTimesAreIso() throws SQLException {
    Schema schema = Schema.builder().addDecimalField("d").addDateTimeField("t").build();
    Row[] rows =
        List.of("12.00", "9.666666666666667", "12345678901234567890123").stream()
            .map(d -> Row.withSchema(schema).addValues(new BigDecimal(d), Instant.EPOCH).build())
            .toArray(Row[]::new);

    write(JdbcWrite.into(database, "t"), rows);

    assertThat(query("SELECT typeof(d) || ' ' || iif(typeof(d) = 'real', round(d, 1), d) FROM t"))
        .containsExactlyInAnyOrder("integer 12", "real 9.7", "text 12345678901234567890123");
    assertThat(query("SELECT DISTINCT t FROM t")).containsExactly("1970-01-01T00:00:00Z");
  }

  @Test
  void aTableOfTheWrongShapeIsRefusedAtTheStart() throws SQLException {
    query("CREATE TABLE t (a, b, n)");

    assertThatThrownBy(
            () -> write(JdbcWrite.into(database, "t").upsertBy(List.of("a")), count("x", "y", 1)))
        .isInstanceOf(ConnectorException.class)
        .hasMessageContaining("cannot write to table t of jdbc:sqlite:")
        .hasMessageContaining("needs the columns \"a\", \"b\", \"n\", and UNIQUE (\"a\")");
  }

  @Test
  void mistakesInTheRowsAreNamed() {
    assertThatThrownBy(
            () -> write(JdbcWrite.into(database, "t").upsertBy(List.of("c")), count("x", "y", 1)))
        .hasMessage("cannot upsert by 'c': the columns are a, b, n");
    Schema nested = Schema.builder().addArrayField("tags", FieldType.STRING).build();
    assertThatThrownBy(
            () ->
                write(JdbcWrite.into(database, "t"), Row.withSchema(nested).addArray("x").build()))
        .hasMessageContaining("cannot hold the field 'tags'");
  }

  @Test
  void runsTheUsersStatement() throws SQLException {
    query("CREATE TABLE t (v)");

    write(JdbcWrite.statement(database, "INSERT INTO t VALUES (? || ? || ?)"), count("x", "y", 1));

    assertThat(query("SELECT v FROM t")).containsExactly("xy1");
    assertThatThrownBy(
            () ->
                write(
                    JdbcWrite.statement(database, "INSERT INTO t VALUES (?)"), count("x", "y", 1)))
        .hasMessageContaining("has 1 parameters, but needs one for each of [a, b, n]");
  }

  @Test
  void readsEachColumnAsATypeThatHoldsAllItsValues() throws SQLException {
    query("CREATE TABLE t (big INTEGER, mixed INTEGER, word INTEGER, exact, flag BOOLEAN)");
    query("INSERT INTO t VALUES (1, 1, 1, 0.5, 1), (5000000000, 2.5, 'x', 9007199254740993, NULL)");
    Pipeline pipeline = pipeline();

    PCollection<Row> rows = pipeline.apply(JdbcRead.table(database, "t"));

    Row.Builder first = Row.withSchema(rows.getSchema());
    Row.Builder second = Row.withSchema(rows.getSchema());
    PAssert.that(rows)
        .containsInAnyOrder(
            first.addValues(1L, 1.0, "1", new BigDecimal("0.5"), true).build(),
            second
                .addValues(5000000000L, 2.5, "x", new BigDecimal("9007199254740993"), null)
                .build());
    pipeline.run().waitUntilFinish();
  }

  private static Row count(String a, String b, long n) {
    return Row.withSchema(COUNTS).addValues(a, b, n).build();
  }

  private static void write(JdbcWrite write, Row... rows) {
    Pipeline pipeline = pipeline();
    pipeline.apply(Create.of(List.of(rows)).withRowSchema(rows[0].getSchema())).apply(write);
    pipeline.run().waitUntilFinish();
  }

  private static Pipeline pipeline() {
    PipelineOptions options = PipelineOptionsFactory.create();
    options.setRunner(DirectRunner.class);
    return Pipeline.create(options);
  }

  /** Returns the first column of the result, if there is one. */
  private List<String> query(String sql) throws SQLException {
    List<String> values = new ArrayList<>();
    try (Connection connection = database.connect();
        Statement statement = connection.createStatement()) {
      if (statement.execute(sql)) {
        ResultSet result = statement.getResultSet();
        while (result.next()) {
          values.add(result.getString(1));
        }
      }
      connection.commit();
    }
    return values;
  }
}
