package dev.tidemark.io.source;

import static java.util.Objects.requireNonNull;

import dev.tidemark.io.InputException;
import dev.tidemark.io.parse.BadRow;
import dev.tidemark.io.parse.BadRowException;
import dev.tidemark.io.parse.Decoder;
import java.io.IOException;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.apache.beam.sdk.io.BoundedSource;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.values.Row;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/** Reads the slices of a {@link CompleteSource} one after another. */
final class CompleteReader<T> extends BoundedSource.BoundedReader<T> {
  private final CompleteSource<T> source;
  private final Iterator<CompleteSource.Slice> slices;
  private final Progress progress = new Progress();
  private final BadRowLog log = new BadRowLog();

  private CompleteSource.Slice slice;
  private @Nullable Decoder decoder;
  private @Nullable FileFeed fileFeed;

  /** Where the decoder started to count lines, or 0 if that is the top of the file. */
  private long firstLineOffset;

  private long linesBefore;
  private long finishedBytes;
  private @Nullable Object current;
  private Instant time = BoundedWindow.TIMESTAMP_MIN_VALUE;

  CompleteReader(CompleteSource<T> source) {
    this.source = source;
    this.slices = source.slices.iterator();
    this.slice = source.slices.get(0);
  }

  @Override
  public boolean start() {
    return advance();
  }

  @Override
  public boolean advance() {
    try {
      while (decoder != null || openNext()) {
        Object record = next(requireNonNull(decoder));
        if (record instanceof Row row) {
          current = row;
          time = Objects.requireNonNullElse(source.plan.timeOf(row), time);
          if (progress.row()) {
            progress.publish(finishedBytes + sliceBytes());
          }
          return true;
        }
        if (record == null) {
          finishSlice();
        } else {
          BadRow bad = withTrueLine((BadRow) record);
          if (source.badRows.handle(bad, log)) {
            current = bad;
            return true;
          }
        }
      }
      return false;
    } catch (IOException e) {
      throw new InputException(
          "read " + (slice.file() == null ? StdinFeed.NAME : slice.file().name()), e);
    }
  }

  private @Nullable Object next(Decoder from) throws IOException {
    try {
      return from.next(slice.to());
    } catch (BadRowException fatal) {
      throw new BadRowException(withTrueLine(fatal.row()));
    }
  }

  private boolean openNext() throws IOException {
    if (!slices.hasNext()) {
      return false;
    }
    slice = slices.next();
    InputFile file = slice.file();
    firstLineOffset = 0;
    linesBefore = 0;
    if (file == null) {
      decoder = source.plan.open(StdinFeed.NAME, StdinFeed.blocking(), Decoder.Origin.PIPE);
    } else {
      fileFeed = file.open();
      decoder = source.plan.open(file.name(), fileFeed, Decoder.Origin.FILE);
      firstLineOffset = decoder.startAt(slice.from()) ? decoder.offset() : 0;
    }
    return true;
  }

  private void finishSlice() throws IOException {
    if (slice.file() == null) {
      requireNonNull(decoder).checkColumnsSeen();
    }
    finishedBytes += slice.file() == null ? sliceBytes() : slice.size();
    progress.publish(finishedBytes);
    close();
  }

  private long sliceBytes() throws IOException {
    return fileFeed == null
        ? requireNonNull(decoder).offset()
        : Math.min(slice.size(), fileFeed.storedPosition() - slice.from());
  }

  private BadRow withTrueLine(BadRow row) throws IOException {
    if (firstLineOffset > 0 && linesBefore == 0) {
      linesBefore = LineCounts.before(requireNonNull(slice.file()), firstLineOffset);
    }
    return new BadRow(
        row.source(),
        linesBefore + row.line(),
        row.column(),
        row.value(),
        row.reason(),
        row.record());
  }

  @Override
  @SuppressWarnings("unchecked") // T is Row, or Object where bad rows are kept.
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
  public BoundedSource<T> getCurrentSource() {
    return source;
  }

  @Override
  public void close() throws IOException {
    if (decoder != null) {
      decoder.close();
      decoder = null;
    }
  }
}
