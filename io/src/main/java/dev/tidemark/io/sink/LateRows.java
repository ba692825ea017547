package dev.tidemark.io.sink;

import static java.util.Objects.requireNonNull;

import dev.tidemark.io.InputException;
import dev.tidemark.io.parse.RowFormat;
import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/**
 * A file of the rows that came too late, as they were read and under their header, so that it can
 * be read again. The rows need {@link dev.tidemark.io.parse.RowFormat#withOriginals}; others are
 * written as JSON.
 */
public final class LateRows implements Closeable {
  private final Path path;
  private final Writer out;

  /** A row that misses several sliding windows is reported for each, and written once. */
  private final Set<Object> inThisBatch = Collections.newSetFromMap(new IdentityHashMap<>());

  private @Nullable String header;

  private LateRows(Path path, Writer out, @Nullable String header) {
    this.path = path;
    this.out = out;
    this.header = header;
  }

  /** Opens the file, to replace it or, when a job resumes, to add to it. */
  public static LateRows open(Path path, boolean append) {
    try {
      String header = null;
      if (append && Files.isRegularFile(path)) {
        try (Stream<String> lines = Files.lines(path)) {
          header = lines.findFirst().orElse(null);
        }
      }
      StandardOpenOption mode =
          append ? StandardOpenOption.APPEND : StandardOpenOption.TRUNCATE_EXISTING;
      return new LateRows(
          path,
          Files.newBufferedWriter(path, StandardOpenOption.CREATE, StandardOpenOption.WRITE, mode),
          header);
    } catch (IOException e) {
      throw new InputException("write " + path, e);
    }
  }

  /** Adds a dropped row. */
  public void add(@Nullable Object value) {
    if (value == null || !inThisBatch.add(value)) {
      return;
    }
    try {
      if (value instanceof Row row && row.getSchema().hasField(RowFormat.ORIGINAL)) {
        String above = row.getString(RowFormat.ORIGINAL_HEADER);
        if (above != null && !above.equals(header)) {
          header = above;
          out.write(above + "\n");
        }
        String text = requireNonNull(row.getString(RowFormat.ORIGINAL));
        boolean json = above == null && text.startsWith("{");
        out.write((json ? text.replace('\r', ' ').replace('\n', ' ') : text) + "\n");
      } else {
        out.write((value instanceof Row row ? RowText.json(row, ZoneOffset.UTC) : value) + "\n");
      }
    } catch (IOException e) {
      throw new InputException("write " + path, e);
    }
  }

  /** Ends a batch. */
  public void flush() {
    inThisBatch.clear();
    try {
      out.flush();
    } catch (IOException e) {
      throw new InputException("write " + path, e);
    }
  }

  /** Ends a batch, and waits until its rows would outlive a power cut. */
  public void sync() {
    flush();
    try (FileChannel file = FileChannel.open(path, StandardOpenOption.WRITE)) {
      if (Files.isRegularFile(path)) {
        file.force(false);
      }
    } catch (IOException e) {
      throw new InputException("write " + path, e);
    }
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
