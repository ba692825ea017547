package dev.tidemark.it.connectors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tidemark.connectors.ConnectorException;
import dev.tidemark.connectors.jdbc.Database;
import dev.tidemark.connectors.jdbc.JdbcRead;
import dev.tidemark.connectors.jdbc.JdbcWrite;
import dev.tidemark.it.support.Jobs;
import dev.tidemark.it.support.Ports;
import dev.tidemark.it.support.Postgres;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.Socket;
import java.time.LocalDate;
import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.logicaltypes.SqlTypes;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.values.Row;
import org.joda.time.Instant;
import org.junit.jupiter.api.Test;

class PostgresIT {
  private static final String ODD = "x\"); DROP TABLE t; --'?{d}";
  private static final Schema COUNTS =
      Schema.builder()
          .addDateTimeField("at")
          .addNullableStringField(ODD)
          .addInt64Field("n")
          .build();

  private final Postgres postgres = Postgres.shared();
  private final Database database = Database.of(postgres.url());

  @Test
  void upsertsByKeysThatMayBeNullAndNamesStayData() {
    JdbcWrite write = JdbcWrite.into(database, ODD).upsertBy(List.of("at", ODD));

    write(write, count(ODD, 1), count(null, 2), count("", 3));
    write(write, count(ODD, 4), count(null, 5), count(ODD, 4));

    assertThat(postgres.query("SELECT * FROM \"" + ODD.replace("\"", "\"\"") + "\""))
        .containsExactlyInAnyOrder(
            "1970-01-01 00:00:00+00|" + ODD + "|4",
            "1970-01-01 00:00:00+00|null|5",
            "1970-01-01 00:00:00+00||3");
  }

  @Test
  void everyTypeComesBackAsItWasWritten() throws IOException {
    Schema schema =
        Schema.builder()
            .addNullableStringField("s")
            .addNullableInt32Field("i")
            .addNullableInt64Field("l")
            .addNullableDoubleField("d")
            .addNullableDecimalField("n")
            .addNullableBooleanField("b")
            .addNullableByteArrayField("y")
            .addNullableDateTimeField("t")
            .build();
    Row full =
        Row.withSchema(schema)
            .addValues("007 東京", 1, Long.MAX_VALUE, 0.1, new BigDecimal("12345678901234567890.50"))
            .addValues(true, new byte[] {0, -1}, Instant.parse("1500-06-01T12:00:00.123Z"))
            .build();

    write(JdbcWrite.into(database, "types"), full, Row.nullRow(schema));

    assertThat(Jobs.take(2, Jobs.pipeline().apply(JdbcRead.table(database, "public.types"))))
        .containsExactlyInAnyOrder(full, Row.nullRow(schema));
  }

  @Test
  void bitsAndMoneyAreReadAsText() throws IOException {
    String query = "SELECT B'101'::bit(3) AS bits, 1234.5::money AS price";

    Row row = (Row) Jobs.take(1, Jobs.pipeline().apply(JdbcRead.query(database, query))).get(0);

    assertThat(row.getString("bits")).isEqualTo("101");
    assertThat(row.getString("price")).contains("234");
  }

  @Test
  void writesToTheUsersOwnTableWithoutTheRightToCreateOne() {
    postgres.query("CREATE TABLE own (id integer PRIMARY KEY, day date, note text DEFAULT 'kept')");
    postgres.query("CREATE USER writer PASSWORD 'p@ss word'; GRANT ALL ON own TO writer");
    Schema schema =
        Schema.builder().addStringField("id").addLogicalTypeField("day", SqlTypes.DATE).build();
    Database limited = Database.of(postgres.address().replace("//", "//writer:p%40ss%20word@"));

    write(
        JdbcWrite.into(limited, "own").upsertBy(List.of("id")),
        Row.withSchema(schema).addValues("7", LocalDate.of(2024, 2, 29)).build());

    assertThat(postgres.query("SELECT * FROM own")).containsExactly("7|2024-02-29|kept");
  }

  @Test
  void aRowThatTheDatabaseRefusesFailsTheJobWithTheReason() {
    postgres.query("CREATE TABLE positive (n bigint CHECK (n > 0))");
    Row row = Row.withSchema(Schema.builder().addInt64Field("n").build()).addValue(-1L).build();

    assertThatThrownBy(() -> write(JdbcWrite.into(database, "positive"), row))
        .hasCauseInstanceOf(ConnectorException.class)
        .hasMessageContaining("cannot write to table positive of " + postgres.address())
        .hasMessageContaining("violates check constraint");
  }

  @Test
  void aWrongPasswordOrPortIsNamedWithoutThePassword() throws IOException {
    assertThatThrownBy(
            () -> write(JdbcWrite.into(database.withPassword("bad-s3cret"), "t"), count("a", 1)))
        .hasMessageContaining("password authentication failed")
        .hasMessageNotContaining("s3cret");
    try (Socket refusing = Ports.refusing()) {
      String url = "jdbc:postgresql://" + Ports.HOST + ":" + refusing.getLocalPort() + "/db";
      assertThatThrownBy(
              () ->
                  write(JdbcWrite.into(Database.of(url + "?password=s3cret"), "t"), count("a", 1)))
          .hasMessage("cannot connect to " + url + ": Connection refused");
    }
  }

  private static Row count(String key, long n) {
    return Row.withSchema(COUNTS).addValues(Instant.EPOCH, key, n).build();
  }

  private static void write(JdbcWrite write, Row... rows) {
    Pipeline pipeline = Jobs.pipeline();
    pipeline.apply(Create.of(List.of(rows)).withRowSchema(rows[0].getSchema())).apply(write);
    pipeline.run().waitUntilFinish();
  }
}
