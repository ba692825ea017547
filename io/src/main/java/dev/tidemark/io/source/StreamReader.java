package dev.tidemark.io.source;

import static java.util.Objects.requireNonNull;

import dev.tidemark.io.InputException;
import dev.tidemark.io.parse.BadRow;
import java.io.IOException;
import java.util.NoSuchElementException;
import org.apache.beam.sdk.io.UnboundedSource;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.values.Row;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Reads a {@link Cursor} in batches. It runs dry after each, and only then moves its watermark, so
 * which rows are late depends on the input and the batch size alone.
 */
final class StreamReader<T> extends UnboundedSource.UnboundedReader<T> {
  /** A flood of bad rows must not keep the runner waiting. */
  private static final int MAX_SKIPPED_AT_ONCE = 10_000;

  private final StreamSource<T> source;
  private final StreamSource.Pace pace;
  private final Cursor cursor;
  private final LiveWatermark next;
  private final boolean byArrival;
  private final Progress progress = new Progress();
  private final BadRowLog log = new BadRowLog();

  private Instant watermark = BoundedWindow.TIMESTAMP_MIN_VALUE;
  private int batchRows;
  private @Nullable Object current;
  private Instant time = BoundedWindow.TIMESTAMP_MIN_VALUE;

  StreamReader(StreamSource<T> source, Cursor cursor, @Nullable StreamMark mark) {
    this.source = source;
    this.pace = source.pace;
    this.cursor = cursor;
    this.byArrival = pace.live() && (pace.plan() == null || !pace.plan().hasTime());
    if (mark != null) {
      watermark = Instant.ofEpochMilli(mark.watermark());
      batchRows = mark.batchRows();
    }
    this.next =
        new LiveWatermark(
            pace.delay(), mark == null ? watermark : Instant.ofEpochMilli(mark.nextWatermark()));
  }

  @Override
  public boolean start() {
    return advance();
  }

  @Override
  public boolean advance() {
    try {
      for (int skipped = 0;
          batchRows < pace.batchRows() && skipped < MAX_SKIPPED_AT_ONCE;
          skipped++) {
        current = cursor.next(batchRows > 0);
        if (current == null) {
          break;
        }
        if (!(current instanceof BadRow bad)) {
          time = timeOf(current);
          batchRows++;
          if (progress.row()) {
            progress.publish(cursor.bytesRead());
          }
          return true;
        }
        if (source.badRows.handle(bad, log)) {
          time = watermark;
          return true;
        }
      }
      endBatch();
      return false;
    } catch (IOException e) {
      throw new InputException("read " + this, e);
    }
  }

  private Instant timeOf(Object record) {
    if (byArrival) {
      return arrival();
    }
    Instant eventTime = requireNonNull(pace.plan()).timeOf((Row) record);
    if (eventTime == null) {
      return BoundedWindow.TIMESTAMP_MIN_VALUE;
    }
    next.observe(eventTime, pace.live() ? Instant.now() : BoundedWindow.TIMESTAMP_MAX_VALUE);
    return eventTime;
  }

  /** The clock, but never before the watermark: a clock that is set back makes no row late. */
  private Instant arrival() {
    Instant now = Instant.now();
    return now.isBefore(watermark) ? watermark : now;
  }

  private void endBatch() throws IOException {
    if (batchRows == 0 && cursor.isFinished()) {
      watermark = BoundedWindow.TIMESTAMP_MAX_VALUE;
    } else {
      watermark = byArrival ? arrival() : next.current();
    }
    batchRows = 0;
    current = null;
    progress.publish(cursor.bytesRead());
  }

  @Override
  @SuppressWarnings("unchecked") // T is what the source's decoders give.
  public T getCurrent() {
    if (current == null) {
      throw new NoSuchElementException();
    }
    return (T) current;
  }

  @Override
  public Instant getCurrentTimestamp() {
    return time;
  }

  @Override
  public Instant getWatermark() {
    return watermark;
  }

  @Override
  public StreamMark getCheckpointMark() {
    return new StreamMark(
        cursor.places(), watermark.getMillis(), next.current().getMillis(), batchRows);
  }

  @Override
  public UnboundedSource<T, ?> getCurrentSource() {
    return source;
  }

  @Override
  public void close() throws IOException {
    cursor.close();
  }

  @Override
  public String toString() {
    return cursor.toString();
  }
}
