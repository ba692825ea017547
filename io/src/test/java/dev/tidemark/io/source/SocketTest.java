package dev.tidemark.io.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.io.parse.Column;
import dev.tidemark.io.parse.RowFormat;
import dev.tidemark.io.parse.Schemas;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import org.apache.beam.sdk.io.UnboundedSource;
import org.joda.time.Duration;
import org.joda.time.Instant;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class SocketTest {
  private static final RowFormat FORMAT =
      RowFormat.create().withTime("t").withColumns(List.of(new Column("k", Column.Need.TEXT)));

  private final InetAddress loopback = InetAddress.getLoopbackAddress();
  private ServerSocket server;

  @BeforeEach
  void listen() throws IOException {
    server = new ServerSocket(0, 5, loopback);
  }

  @AfterEach
  void stop() throws IOException {
    server.close();
  }

  @Test
  void waitsForTheServerReconnectsAndDeliversAnUnfinishedLine() throws IOException {
    int port = server.getLocalPort();
    server.close();
    try (var reader =
        LineSources.socket(loopback.getHostAddress(), port).createReader(Reading.OPTIONS, null)) {
      assertThat(reader.start()).isFalse();
      server = new ServerSocket(port, 5, loopback);
      send(reader, "one\r\n\ntwö").close();
      assertThat(Reading.await(reader, 3)).containsExactly("one", "", "twö");
      send(reader, "three\n").close();
      assertThat(Reading.await(reader, 1)).containsExactly("three");
      assertThat(reader.getWatermark())
          .isGreaterThan(Instant.now().minus(Duration.standardMinutes(1)));
    }
  }

  @Test
  void goesOnAfterBadRowsAndRowsFromTheFuture() throws IOException {
    try (var reader = source(FORMAT).createReader(Reading.OPTIONS, null)) {
      String stray = "\"open,1\n" + "b,2\n".repeat(30);
      send(reader, "k,t\nfuture,2999-01-01\nbad,soon\n" + stray + "x".repeat(100) + "\nc,7\n")
          .close();
      List<String> rows = Reading.await(reader, 32);
      assertThat(rows)
          .hasSize(32)
          .startsWith("future|2999-01-01T00:00:00.000Z")
          .endsWith("c|1970-01-01T00:00:07.000Z");
      assertThat(reader.getWatermark()).isEqualTo(Instant.ofEpochMilli(7000));
    }
  }

  @Test
  void afterARestartItKeepsItsHeaderAndWatermarkButCannotReplay() throws IOException {
    StreamSource<Object> source = source(FORMAT);
    var first = source.createReader(Reading.OPTIONS, null);
    try (Socket connection = send(first, "t;k\n5;a\n")) {
      assertThat(Reading.await(first, 1)).containsExactly("a|1970-01-01T00:00:05.000Z");
      connection.getOutputStream().write("6;b\n".getBytes(UTF_8));
    }
    try (var second = Reading.restart(source, first)) {
      assertThat(second.getWatermark()).isEqualTo(Instant.ofEpochMilli(5000));
      send(second, "7;c\n").close();
      assertThat(Reading.await(second, 1)).containsExactly("c|1970-01-01T00:00:07.000Z");
    }
  }

  @Test
  void aSchemaStandsInForTheHeader() throws IOException {
    try (var reader =
        source(FORMAT.withSchema(Schemas.parse("k,t:timestamp")))
            .createReader(Reading.OPTIONS, null)) {
      send(reader, "a,5\n").close();
      assertThat(Reading.await(reader, 1)).containsExactly("a|1970-01-01T00:00:05.000Z");
    }
  }

  private StreamSource<Object> source(RowFormat format) {
    return Reading.stream(
        RowSource.socket(loopback.getHostAddress(), server.getLocalPort(), format), BadRows.REPORT);
  }

  /** Polls the reader until it has connected, and sends it the text. */
  private Socket send(UnboundedSource.UnboundedReader<?> reader, String text) throws IOException {
    server.setSoTimeout(10);
    while (true) {
      assertThat(reader.advance() || Thread.interrupted()).isFalse();
      try {
        Socket connection = server.accept();
        connection.getOutputStream().write(text.getBytes(UTF_8));
        return connection;
      } catch (java.net.SocketTimeoutException notYet) {
        // The reader has not asked for a connection yet.
      }
    }
  }
}
