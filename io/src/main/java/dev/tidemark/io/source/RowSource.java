package dev.tidemark.io.source;

import dev.tidemark.io.parse.RowFormat;
import dev.tidemark.io.parse.RowPlan;
import dev.tidemark.io.sink.ResultSink;
import java.io.Serializable;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.RowCoder;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.joda.time.Duration;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Reads typed rows from files, standard input or a socket. Each row has its event time.
 *
 * <pre>{@code
 * pipeline.apply(RowSource.files(List.of("rides.csv"), RowFormat.create().withTime("pickup")));
 * }</pre>
 *
 * <p>Files and standard input are complete data: they are bounded, and no row is late. With {@link
 * #withWatermark} files are replayed as a stream, and standard input is live. A bad row stops a job
 * over files or complete data; a live source reports it and goes on.
 */
public final class RowSource extends PTransform<PBegin, PCollection<Row>> {
  private static final long serialVersionUID = 1;

  /** The rows in a batch of a stream, unless {@link #withBatchRows} says otherwise. */
  public static final int DEFAULT_BATCH_ROWS = 10_000;

  /** What is read: files if there are patterns, else a socket if there is one, else stdin. */
  private record Origin(List<String> patterns, SocketCursor.@Nullable Server server, boolean follow)
      implements Serializable {}

  private final Origin origin;
  private final RowFormat format;
  private final @Nullable Duration delay;
  private final int batchRows;
  private final @Nullable ResultSink rejects;
  private transient @Nullable List<InputFile> files;
  private transient @Nullable RowPlan plan;

  private RowSource(
      Origin origin,
      RowFormat format,
      @Nullable Duration delay,
      int batchRows,
      @Nullable ResultSink rejects) {
    this.origin = origin;
    this.format = format;
    this.delay = delay;
    this.batchRows = batchRows;
    this.rejects = rejects;
  }

  /** Reads files, the files in directories, and those that match globs, in name order. */
  public static RowSource files(List<String> patterns, RowFormat format) {
    if (patterns.isEmpty()) {
      throw new IllegalArgumentException("name at least one file");
    }
    return of(new Origin(List.copyOf(patterns), null, false), format);
  }

  public static RowSource stdin(RowFormat format) {
    return of(new Origin(List.of(), null, false), format);
  }

  /** Reads what a TCP server sends. It keeps trying to connect, and cannot replay. */
  public static RowSource socket(String host, int port, RowFormat format) {
    return of(new Origin(List.of(), new SocketCursor.Server(host, port), false), format);
  }

  private static RowSource of(Origin origin, RowFormat format) {
    return new RowSource(origin, format, null, DEFAULT_BATCH_ROWS, null);
  }

  /** Reads as a stream, whose watermark is the greatest event time so far less {@code delay}. */
  public RowSource withWatermark(Duration delay) {
    if (delay.isShorterThan(Duration.ZERO)) {
      throw new IllegalArgumentException("the watermark delay cannot be negative");
    }
    return new RowSource(origin, format, delay, batchRows, rejects);
  }

  /** Sets how many rows of a stream are read, at most, between two moves of the watermark. */
  public RowSource withBatchRows(int rows) {
    if (rows < 1) {
      throw new IllegalArgumentException("a batch has at least 1 row, not " + rows);
    }
    return new RowSource(origin, format, delay, rows, rejects);
  }

  /** Keeps watching for new files and new rows. */
  public RowSource follow() {
    if (origin.patterns.isEmpty()) {
      throw new IllegalArgumentException("only files can be followed");
    }
    return new RowSource(
        new Origin(origin.patterns, null, true), format, delay, batchRows, rejects);
  }

  /**
   * Sends bad rows to {@code sink}, with the columns of {@link
   * dev.tidemark.io.parse.BadRow#SCHEMA}, and goes on.
   */
  public RowSource withRejects(ResultSink sink) {
    return new RowSource(origin, format, delay, batchRows, sink);
  }

  /**
   * Reads into a Java record. Unless the format selects columns itself, the record's components
   * name the columns and give their types.
   */
  public <T extends Record> PTransform<PBegin, PCollection<T>> as(Class<T> type) {
    RecordMapping<T> mapping = new RecordMapping<>(type);
    return mapping.reading(
        new RowSource(origin, format.withSchema(mapping.schema()), delay, batchRows, rejects));
  }

  /** Whether the rows are a bounded collection. */
  public boolean isComplete() {
    return delay == null && !isLive();
  }

  /** Whether the rows come as they happen, and may never end. */
  public boolean isLive() {
    return origin.follow || origin.server != null || (origin.patterns.isEmpty() && delay != null);
  }

  /** The schema of the rows. To infer one takes a pass over the files. */
  public Schema schema() {
    return plan().schema();
  }

  /** The size of the input as stored, or -1 if that is not known. */
  public long totalBytes() {
    return hasFixedFiles() ? listedFiles().stream().mapToLong(InputFile::size).sum() : -1;
  }

  @Override
  public PCollection<Row> expand(PBegin input) {
    RowCoder rows = RowCoder.of(schema());
    if (rejects == null) {
      return read(input, rows, isLive() ? BadRows.REPORT : BadRows.STOP);
    }
    PCollection<Object> records = read(input, new Rejects.RecordCoder(rows), BadRows.KEEP);
    return Rejects.divert(records, rows, isLive() ? rejects.live() : rejects);
  }

  private <T> PCollection<T> read(PBegin input, Coder<T> coder, BadRows badRows) {
    return isComplete()
        ? input.apply("Read", Read.from(completeSource(coder, badRows)))
        : input.apply("Read", Read.from(streamSource(coder, badRows)));
  }

  <T> CompleteSource<T> completeSource(Coder<T> coder, BadRows badRows) {
    if (!hasFixedFiles()) {
      // No two runs get the same fingerprint, so none resumes by skipping rows that it never read.
      String once = "standard input, which cannot replay, opened at " + Instant.now();
      return new CompleteSource<>(
          plan(), badRows, coder, List.of(new CompleteSource.Slice(null, 0, Long.MAX_VALUE)), once);
    }
    List<CompleteSource.Slice> slices =
        listedFiles().stream()
            .map(file -> new CompleteSource.Slice(file, 0, Long.MAX_VALUE))
            .toList();
    return new CompleteSource<>(plan(), badRows, coder, slices, fingerprint());
  }

  <T> StreamSource<T> streamSource(Coder<T> coder, BadRows badRows) {
    Cursor.Opener opener;
    if (origin.server != null) {
      opener = origin.server;
    } else if (origin.follow) {
      opener = new FollowCursor.Watch(origin.patterns, false);
    } else {
      opener = hasFixedFiles() ? new ReplayCursor.Replay(listedFiles()) : new StdinCursor.Stdin();
    }
    StreamSource.Pace pace =
        new StreamSource.Pace(plan(), isLive(), delay == null ? Duration.ZERO : delay, batchRows);
    return new StreamSource<>(opener, pace, badRows, coder, fingerprint());
  }

  private String fingerprint() {
    if (!hasFixedFiles()) {
      return (origin.follow ? "followed files" : "a stream") + " read as " + format;
    }
    String replay = delay == null ? "" : " in batches of " + batchRows + " with delay " + delay;
    return InputFile.fingerprint(listedFiles()) + " read as " + format + replay;
  }

  private boolean hasFixedFiles() {
    return !origin.patterns.isEmpty() && !origin.follow;
  }

  private List<InputFile> listedFiles() {
    if (files == null) {
      files = FileListing.require(origin.patterns);
    }
    return files;
  }

  private RowPlan plan() {
    if (plan == null) {
      plan = hasFixedFiles() ? RowPlan.ofFiles(format, listedFiles()) : RowPlan.ofStream(format);
    }
    return plan;
  }
}
