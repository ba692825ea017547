package dev.tidemark.it.connectors;

import dev.tidemark.connectors.log.Log;
import dev.tidemark.connectors.log.LogMark;
import dev.tidemark.connectors.log.LogSource;
import dev.tidemark.it.support.Wait;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.io.UnboundedSource.UnboundedReader;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.util.CoderUtils;
import org.apache.beam.sdk.values.TimestampedValue;
import org.joda.time.Duration;
import org.joda.time.Instant;

/** Drives the reader of a log whose messages are each their own event time, in seconds. */
final class Tap implements AutoCloseable {
  final List<String> values = new ArrayList<>();
  final UnboundedReader<String> reader;
  private final LogSource<String> source;

  /** A partition is idle as soon as it is empty, which is when idleness is most likely to harm. */
  Tap(Log log, LogMark from) throws IOException {
    source =
        LogSource.of(
                log,
                StringUtf8Coder.of(),
                () ->
                    message ->
                        TimestampedValue.of(
                            message.valueText(),
                            Instant.ofEpochSecond(Long.parseLong(message.valueText().strip()))))
            .withIdleTimeout(Duration.ZERO);
    reader = source.createReader(PipelineOptionsFactory.create(), from);
    if (reader.start()) {
      values.add(reader.getCurrent());
    }
  }

  Tap(Log log) throws IOException {
    this(log, null);
  }

  /** Reads until there are that many values in all, and no further. */
  List<String> take(int count) {
    Wait.until(
        count + " messages",
        () -> {
          while (values.size() < count && reader.advance()) {
            values.add(reader.getCurrent());
          }
          return values.size() >= count;
        });
    return values;
  }

  /** Reads until the watermark gets to the time, and fails if a message comes in behind it. */
  List<String> takeUntilWatermark(long seconds) {
    Wait.until(
        "watermark " + seconds,
        () -> {
          for (Instant before = reader.getWatermark();
              reader.advance();
              before = reader.getWatermark()) {
            if (reader.getCurrentTimestamp().isBefore(before)) {
              throw new AssertionError(reader.getCurrent() + " is behind the watermark " + before);
            }
            values.add(reader.getCurrent());
          }
          return reader.getWatermark().equals(Instant.ofEpochSecond(seconds));
        });
    return values;
  }

  /** Takes a checkpoint, and returns it as a restart would find it. */
  LogMark checkpoint() throws IOException {
    LogMark mark = (LogMark) reader.getCheckpointMark();
    mark.finalizeCheckpoint();
    return CoderUtils.clone(source.getCheckpointMarkCoder(), mark);
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
