package dev.tidemark.io.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.io.parse.RowFormat;
import dev.tidemark.io.parse.Schemas;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.beam.sdk.io.UnboundedSource;
import org.joda.time.DateTimeUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FollowTest {
  @TempDir Path dir;
  private StreamSource<Object> source;
  private UnboundedSource.UnboundedReader<Object> reader;

  @BeforeEach
  void watch() throws IOException {
    DateTimeUtils.setCurrentMillisFixed(1_000_000);
    RowFormat format = RowFormat.create().withSchema(Schemas.parse("v"));
    source = Reading.stream(Reading.source(dir.resolve("*.csv*"), format).follow(), BadRows.STOP);
    reader = source.createReader(Reading.OPTIONS, null);
  }

  @AfterEach
  void stop() throws IOException {
    DateTimeUtils.setCurrentMillisSystem();
    reader.close();
  }

  @Test
  void readsNewFilesAndNewRowsOnceAcrossRestarts() throws IOException {
    append("b.csv", "v\n1\n");
    assertThat(poll()).containsExactly("1");
    append("a.csv", "v\n");
    append("b.csv", "2\n3");
    assertThat(poll()).containsExactly("2");
    reader = Reading.restart(source, reader);
    append("a.csv", "5\n");
    append("b.csv", "4\n");
    assertThat(poll()).containsExactly("5", "34");
    reader = Reading.restart(source, reader);
    assertThat(poll()).isEmpty();
  }

  @Test
  void anUnfinishedLineWaitsForItsWriterButNotForEver() throws IOException {
    append("dropped.csv", "v\n1\n2");
    append("growing.csv", "v\n3\n");
    assertThat(poll()).containsExactly("1", "3");
    append("growing.csv", "4");
    assertThat(poll()).isEmpty();
    DateTimeUtils.setCurrentMillisFixed(
        DateTimeUtils.currentTimeMillis() + FollowedFile.STILL_MILLIS);
    assertThat(poll()).containsExactly("2");
    append("growing.csv", "5\n");
    append("dropped.csv", "\n6\n");
    assertThat(poll()).containsExactly("6", "45");
  }

  @Test
  void rotationLosesAndRepeatsNothing() throws IOException {
    append("log.csv", "v\n1\n");
    assertThat(poll()).containsExactly("1");
    append("log.csv", "2\n");
    Files.move(dir.resolve("log.csv"), dir.resolve("log.csv.1"));
    append("log.csv", "v\n3\n");
    assertThat(poll()).containsExactlyInAnyOrder("2", "3");
    append("log.csv", "4\n");
    Files.move(dir.resolve("log.csv"), dir.resolve("unwatched"));
    append("log.csv", "v\n5\n");
    assertThat(poll()).containsExactly("4", "5");
    Reading.write(dir, "log.csv", "v\n6\n7\n");
    assertThat(poll()).containsExactly("6", "7");
  }

  @Test
  void aCompressedFileIsReadOnceItIsStill() throws IOException {
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(dir.resolve("a.csv.gz")))) {
      out.write("v\n1".getBytes(UTF_8));
    }
    assertThat(poll()).isEmpty();
    assertThat(poll()).containsExactly("1");
    assertThat(poll()).isEmpty();
  }

  @Test
  void linesCanLeaveOutTheFilesThatWereThere() throws IOException {
    append("old.txt", "old\n");
    try (var lines =
        LineSources.directory(dir.toString(), true).createReader(Reading.OPTIONS, null)) {
      append("new.txt", "new\n");
      assertThat(poll(lines)).containsExactly("new");
    }
  }

  private void append(String name, String text) throws IOException {
    Files.writeString(
        dir.resolve(name), text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }

  private List<String> poll() throws IOException {
    return poll(reader);
  }

  /** Moves the clock on to the next listing, and reads a batch for each file. */
  private static List<String> poll(UnboundedSource.UnboundedReader<?> from) throws IOException {
    DateTimeUtils.setCurrentMillisFixed(DateTimeUtils.currentTimeMillis() + 1000);
    List<String> rows = new ArrayList<>();
    for (int file = 0; file < 4; file++) {
      rows.addAll(Reading.batch(from));
    }
    return rows;
  }
}
