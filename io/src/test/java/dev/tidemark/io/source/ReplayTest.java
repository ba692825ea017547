package dev.tidemark.io.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.io.parse.BadRow;
import dev.tidemark.io.parse.RowFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import java.util.zip.GZIPOutputStream;
import org.apache.beam.sdk.io.UnboundedSource;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.joda.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReplayTest {
  private static final RowFormat FORMAT = RowFormat.create().withTime("t").withColumns(List.of());

  @TempDir Path dir;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void batchesEndWithTheirFileAndThenMoveTheWatermark(boolean restartAtEveryStep)
      throws IOException {
    Reading.write(dir, "1.csv", "t\n17\n15\n36\n");
    Reading.write(dir, "2.csv", "");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(dir.resolve("3.json.gz")))) {
      out.write("[{\"t\":20},\n{\"t\":\"soon\"},\n{\"t\":50}]".getBytes(UTF_8));
    }
    Reading.write(dir, "4.jsonl", "{\"t\":1}\n");
    StreamSource<Object> source =
        Reading.stream(
            Reading.source(dir, FORMAT)
                .withWatermark(Duration.standardSeconds(15))
                .withBatchRows(2),
            BadRows.KEEP);
    UnboundedSource.UnboundedReader<Object> reader = source.createReader(Reading.OPTIONS, null);
    StringJoiner events = new StringJoiner(" ");
    while (true) {
      if (reader.advance()) {
        events.add(
            reader.getCurrent() instanceof BadRow bad
                ? "!" + bad.line()
                : "@" + reader.getCurrentTimestamp().getMillis() / 1000);
      } else if (reader.getWatermark().isBefore(BoundedWindow.TIMESTAMP_MAX_VALUE)) {
        events.add("wm" + reader.getWatermark().getMillis() / 1000);
      } else {
        break;
      }
      reader = restartAtEveryStep ? Reading.restart(source, reader) : reader;
    }
    assertThat(events).hasToString("@17 @15 wm2 @36 wm21 @20 !2 @50 wm35 @1 wm35");
  }

  @Test
  void theFingerprintFollowsTheFiles() throws IOException {
    Reading.write(dir, "1.csv", "t\n17\n");
    DisplayData before = displayData();
    assertThat(displayData()).isEqualTo(before);
    Reading.write(dir, "1.csv", "t\n17\n18\n");
    assertThat(displayData()).isNotEqualTo(before);
  }

  private DisplayData displayData() {
    return DisplayData.from(Reading.complete(Reading.source(dir, FORMAT), BadRows.STOP));
  }
}
