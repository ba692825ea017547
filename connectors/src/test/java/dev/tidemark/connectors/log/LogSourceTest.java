package dev.tidemark.connectors.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tidemark.connectors.ConnectorException;
import dev.tidemark.io.parse.RowFormat;
import dev.tidemark.io.parse.Schemas;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.beam.sdk.io.UnboundedSource.UnboundedReader;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.util.CoderUtils;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.Row;
import org.joda.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class LogSourceTest {
  /** One partition, which is given whole by the first fetch. The second fetch fails. */
  private record OneSlice(List<String> values) implements Log {
    @Override
    public String name() {
      return "a test log";
    }

    @Override
    public Cursor open(Map<String, String> positions) {
      int from = Integer.parseInt(positions.getOrDefault("p", "0"));
      List<Message> messages = new ArrayList<>();
      for (int i = from; i < values.size(); i++) {
        byte[] value = values.get(i) == null ? null : values.get(i).getBytes(UTF_8);
        messages.add(new Message("p", i, null, value, 1000L * i));
      }
      Slice slice = new Slice("p", messages, read -> "" + (from + read), Slice.Status.OPEN);
      return new Cursor() {
        private boolean fetched;

        @Override
        public List<Slice> fetch() {
          if (fetched) {
            throw new ConnectorException("the log is gone");
          }
          fetched = true;
          return List.of(slice);
        }

        @Override
        public void close() {}
      };
    }
  }

  @Test
  void resumesAfterEveryMessage() throws IOException {
    LogSource<KV<String, String>> source = LogSource.strings(new OneSlice(List.of("a", "b", "c")));
    List<String> read = new ArrayList<>();
    LogMark mark = null;
    for (int i = 0; i < 3; i++) {
      try (var reader = source.createReader(PipelineOptionsFactory.create(), mark)) {
        assertThat(reader.start()).isTrue();
        read.add(reader.getCurrent().getValue() + "@" + reader.getWatermark().getMillis());
        mark = CoderUtils.clone(new LogMarkCoder(), (LogMark) reader.getCheckpointMark());
      }
    }
    assertThat(read).containsExactly("a@0", "b@1000", "c@2000");
    assertThat(mark).hasToString("p at 3");
  }

  @Test
  void passesOverBadRowsAndTombstones() throws IOException {
    Log log =
        new OneSlice(
            Arrays.asList("{oops", null, "{\"at\":\"x\"}", "{\"at\":\"2024-05-01T00:00:00Z\"}"));
    RowFormat format = RowFormat.create().withSchema(Schemas.parse("at:timestamp")).withTime("at");

    try (UnboundedReader<Row> reader =
        LogSource.rows(log, format).createReader(PipelineOptionsFactory.create(), null)) {
      assertThat(reader.start()).isTrue();
      assertThat(reader.getCurrentTimestamp()).isEqualTo(Instant.parse("2024-05-01T00:00:00Z"));
      assertThat(reader.getCheckpointMark()).hasToString("p at 4");
    }
  }

  @Test
  void aKeptBadRowNamesItsPlaceAndMovesNoWatermark() throws IOException {
    RowFormat format = RowFormat.create().withSchema(Schemas.parse("at:timestamp")).withTime("at");

    try (UnboundedReader<Object> reader =
        LogSource.rowsAndRejects(new OneSlice(List.of("{oops")), format)
            .createReader(PipelineOptionsFactory.create(), null)) {
      assertThat(reader.start()).isTrue();
      assertThat(reader.getCurrent()).extracting("source", "record").containsExactly("p", "{oops");
      assertThat(reader.getWatermark()).isEqualTo(BoundedWindow.TIMESTAMP_MIN_VALUE);
    }
  }

  @Test
  void aFailureOfTheFetchingThreadFailsTheReader() throws IOException {
    try (var reader =
        LogSource.bytes(new OneSlice(List.of("a")))
            .createReader(PipelineOptionsFactory.create(), null)) {
      assertThat(reader.start()).isTrue();
      assertThatThrownBy(
              () -> {
                while (!reader.advance()) {
                  Thread.onSpinWait();
                }
              })
          .hasMessage("the log is gone")
          .hasCauseInstanceOf(ConnectorException.class);
    }
  }

  @Test
  void aCursorWhoseFirstFetchFailsIsClosed() {
    AtomicBoolean closed = new AtomicBoolean();
    Cursor refused =
        new Cursor() {
          @Override
          public List<Slice> fetch() {
            throw new ConnectorException("refused");
          }

          @Override
          public void close() {
            closed.set(true);
          }
        };

    assertThatThrownBy(() -> Prefetcher.start(refused)).hasMessage("refused");
    assertThat(closed).isTrue();
  }

  @Test
  void readsPositionsOfFormatOneAndRefusesNewerOnes() throws IOException {
    byte[] stored =
        HexFormat.of()
            .parseHex(
                "01"
                    + "0000000000000007"
                    + "00000001"
                    + "000170"
                    + "00023432"
                    + "0000000000000009"
                    + "00");

    LogMark mark = CoderUtils.decodeFromByteArray(new LogMarkCoder(), stored);
    assertThat(mark.watermark).isEqualTo(Instant.ofEpochMilli(7));
    assertThat(mark.partitions)
        .isEqualTo(Map.of("p", new LogMark.Entry("42", Instant.ofEpochMilli(9), false)));

    stored[0] = 2;
    assertThatThrownBy(() -> CoderUtils.decodeFromByteArray(new LogMarkCoder(), stored))
        .hasMessageContaining("a newer Tidemark");
  }
}
