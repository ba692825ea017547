package dev.tidemark.io.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tidemark.io.parse.InputFormat;
import dev.tidemark.io.parse.RowFormat;
import dev.tidemark.io.parse.Schemas;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.joda.time.Duration;
import org.joda.time.Instant;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class StdinTest {
  private static final RowFormat FORMAT = RowFormat.create().withTime("t").withColumns(List.of());

  private final InputStream realInput = System.in;

  @AfterEach
  void restore() {
    System.setIn(realInput);
  }

  @Test
  void completeInputMayBeSeveralFilesAndStopsAtABadRow() throws IOException {
    CompleteSource<Object> source = Reading.complete(RowSource.stdin(FORMAT), BadRows.STOP);
    type("k,t\na,1\nk,t\nb,2");
    assertThat(Reading.records(source)).hasSize(2);
    type("k,t\na,1\nb,soon\n");
    assertThatThrownBy(() -> Reading.records(source))
        .hasMessageStartingWith("standard input, line 3, column t");
  }

  @Test
  void aJsonFieldThatNeverCameIsRefusedAtTheEnd() {
    type("{\"k\":1}\n");
    RowSource source =
        RowSource.stdin(
            RowFormat.create().withFormat(InputFormat.JSONL).withSchema(Schemas.parse("key")));
    assertThatThrownBy(() -> Reading.records(Reading.complete(source, BadRows.STOP)))
        .hasMessageContaining("no column 'key'");
  }

  @Test
  void liveInputComesInBatchesAndItsEndClosesEveryWindow() throws IOException {
    type("k,t\na,1\nb,soon\nc,3\nd,4");
    RowSource source = RowSource.stdin(FORMAT).withWatermark(Duration.ZERO).withBatchRows(2);
    try (var reader = Reading.stream(source, BadRows.REPORT).createReader(Reading.OPTIONS, null)) {
      assertThat(Reading.await(reader, 2)).hasSize(2);
      assertThat(reader.getWatermark()).isEqualTo(Instant.ofEpochMilli(3000));
      assertThat(Reading.await(reader, 1)).hasSize(1);
      assertThat(Reading.batch(reader)).isEmpty();
      assertThat(reader.getWatermark()).isEqualTo(BoundedWindow.TIMESTAMP_MAX_VALUE);
    }
  }

  private static void type(String text) {
    System.setIn(new ByteArrayInputStream(text.getBytes(UTF_8)));
  }
}
