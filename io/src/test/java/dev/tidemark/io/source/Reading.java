package dev.tidemark.io.source;

import dev.tidemark.io.parse.BadRow;
import dev.tidemark.io.parse.RowFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.RowCoder;
import org.apache.beam.sdk.io.BoundedSource;
import org.apache.beam.sdk.io.UnboundedSource;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.util.CoderUtils;
import org.apache.beam.sdk.util.SerializableUtils;
import org.apache.beam.sdk.values.Row;

/** Drives sources by hand, as a runner would. */
final class Reading {
  static final PipelineOptions OPTIONS = PipelineOptionsFactory.create();
  private static final Coder<Object> UNUSED = new Rejects.RecordCoder(RowCoder.of(Schema.of()));

  private Reading() {}

  static Path write(Path directory, String name, String text) throws IOException {
    return Files.writeString(directory.resolve(name), text);
  }

  static RowSource source(Path file, RowFormat format) {
    return RowSource.files(List.of(file.toString()), format);
  }

  static CompleteSource<Object> complete(RowSource source, BadRows badRows) {
    return source.completeSource(UNUSED, badRows);
  }

  static StreamSource<Object> stream(RowSource source, BadRows badRows) {
    return source.streamSource(UNUSED, badRows);
  }

  static List<Object> records(BoundedSource<Object> source) throws IOException {
    List<Object> records = new ArrayList<>();
    try (BoundedSource.BoundedReader<Object> reader = source.createReader(OPTIONS)) {
      for (boolean more = reader.start(); more; more = reader.advance()) {
        records.add(reader.getCurrent());
      }
    }
    return records;
  }

  /** Each row's values between bars. A bad row throws. */
  static List<String> rows(Path file, RowFormat format) throws IOException {
    return shown(records(complete(source(file, format), BadRows.STOP)));
  }

  /** As {@link #rows}, with each bad row as its line after an exclamation mark. */
  static List<String> rowsAndRejects(Path file, RowFormat format) throws IOException {
    return shown(records(complete(source(file, format), BadRows.KEEP)));
  }

  static List<String> shown(List<Object> records) {
    return records.stream().map(Reading::shown).toList();
  }

  static String shown(Object record) {
    if (record instanceof Row row) {
      return row.getValues().stream().map(String::valueOf).collect(Collectors.joining("|"));
    }
    return record instanceof BadRow bad ? "!" + bad.line() : record.toString();
  }

  /** Reads until the reader runs dry. */
  static List<String> batch(UnboundedSource.UnboundedReader<?> reader) throws IOException {
    List<String> rows = new ArrayList<>();
    while (reader.advance()) {
      rows.add(shown(reader.getCurrent()));
    }
    return rows;
  }

  /** Reads batches until they have given {@code count} records. */
  static List<String> await(UnboundedSource.UnboundedReader<?> reader, int count)
      throws IOException {
    List<String> rows = new ArrayList<>();
    while (rows.size() < count && !Thread.currentThread().isInterrupted()) {
      rows.addAll(batch(reader));
      Thread.onSpinWait();
    }
    return rows;
  }

  /** Closes the reader, and opens another from its encoded checkpoint. */
  static UnboundedSource.UnboundedReader<Object> restart(
      StreamSource<Object> source, UnboundedSource.UnboundedReader<Object> reader)
      throws IOException {
    StreamMark mark =
        CoderUtils.clone(source.getCheckpointMarkCoder(), (StreamMark) reader.getCheckpointMark());
    reader.close();
    return SerializableUtils.clone(source).createReader(OPTIONS, mark);
  }
}
