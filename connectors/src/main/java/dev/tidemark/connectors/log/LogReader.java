package dev.tidemark.connectors.log;

import dev.tidemark.connectors.log.Partitions.Partition;
import dev.tidemark.connectors.log.Prefetcher.Fetch;
import dev.tidemark.io.IoMetrics;
import dev.tidemark.io.parse.BadRow;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.NoSuchElementException;
import java.util.Queue;
import org.apache.beam.sdk.io.UnboundedSource;
import org.apache.beam.sdk.io.UnboundedSource.UnboundedReader;
import org.apache.beam.sdk.metrics.Counter;
import org.apache.beam.sdk.metrics.Metrics;
import org.apache.beam.sdk.values.TimestampedValue;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/** Decodes the slices that a {@link Prefetcher} brings, one message at a time. */
final class LogReader<T> extends UnboundedReader<T> {
  private final LogSource<T> source;
  private final Log log;
  private final MessageDecoder<T> decoder;
  private final Partitions partitions;
  private final Queue<Reading> slices = new ArrayDeque<>();
  private final Counter rows = Metrics.counter(IoMetrics.NAMESPACE, IoMetrics.ROWS);
  private long uncounted;
  private @Nullable Cursor cursor;
  private @Nullable Prefetcher prefetcher;
  private @Nullable TimestampedValue<T> current;

  /** A slice, and how many of its messages are read. */
  private static final class Reading {
    final Slice slice;
    final Partition partition;
    final Instant fetchedAt;
    int read;

    Reading(Slice slice, Partition partition, Instant fetchedAt) {
      this.slice = slice;
      this.partition = partition;
      this.fetchedAt = fetchedAt;
    }
  }

  LogReader(LogSource<T> source, Log log, MessageDecoder<T> decoder, Partitions partitions) {
    this.source = source;
    this.log = log;
    this.decoder = decoder;
    this.partitions = partitions;
  }

  @Override
  public boolean start() throws IOException {
    cursor = log.open(partitions.mark().positions());
    try {
      prefetcher = Prefetcher.start(cursor);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
    return advance();
  }

  @Override
  public boolean advance() throws IOException {
    while (!slices.isEmpty() || takeFetch()) {
      Reading next = slices.element();
      if (next.read == next.slice.messages().size()) {
        partitions.finish(next.partition, next.slice, next.fetchedAt);
        slices.remove();
      } else {
        current = decoder.decode(next.slice.messages().get(next.read++));
        if (current != null) {
          next.partition.own.observe(current.getTimestamp(), next.fetchedAt);
          uncounted += current.getValue() instanceof BadRow ? 0 : 1;
          return true;
        }
      }
    }
    return false;
  }

  private boolean takeFetch() throws IOException {
    Fetch fetch = prefetcher == null ? null : prefetcher.poll();
    if (fetch != null) {
      for (Slice slice : fetch.slices()) {
        slices.add(new Reading(slice, partitions.begin(slice, fetch.at()), fetch.at()));
      }
    }
    return !slices.isEmpty();
  }

  @Override
  public T getCurrent() {
    return current().getValue();
  }

  @Override
  public Instant getCurrentTimestamp() {
    return current().getTimestamp();
  }

  private TimestampedValue<T> current() {
    if (current == null) {
      throw new NoSuchElementException();
    }
    return current;
  }

  /** Also counts the rows since the last call, which is cheaper than counting each. */
  @Override
  public Instant getWatermark() {
    rows.inc(uncounted);
    uncounted = 0;
    return partitions.watermark();
  }

  @Override
  public LogMark getCheckpointMark() {
    Reading partRead = slices.peek();
    if (partRead != null) {
      partRead.partition.position = partRead.slice.positionAfter().apply(partRead.read);
    }
    return cursor == null ? partitions.mark() : partitions.mark().whenDurable(cursor::acknowledge);
  }

  @Override
  public UnboundedSource<T, ?> getCurrentSource() {
    return source;
  }

  @Override
  public void close() {
    if (prefetcher != null) {
      prefetcher.close();
    }
  }

  /** Names the holder of the watermark, for the views. */
  @Override
  public String toString() {
    return partitions.holder().map(holder -> holder.name).orElseGet(log::name);
  }
}
