package dev.tidemark.bench.beam;

import dev.tidemark.bench.workload.Event;
import dev.tidemark.bench.workload.Events;
import dev.tidemark.bench.workload.Feed;
import dev.tidemark.bench.workload.Settings;
import java.io.Serializable;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.stream.IntStream;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.io.UnboundedSource;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/** The events as an unbounded source, with one split for each core. */
final class EventSource extends UnboundedSource<Event, EventSource.Position> {
  private static final long serialVersionUID = 1;

  private final Events events;
  private final int split;
  private final int splits;

  EventSource(Events events) {
    this(events, 0, 1);
  }

  private EventSource(Events events, int split, int splits) {
    this.events = events;
    this.split = split;
    this.splits = splits;
  }

  @Override
  public List<EventSource> split(int desired, PipelineOptions options) {
    int cores = Settings.cores();
    return splits > 1
        ? List.of(this)
        : IntStream.range(0, cores).mapToObj(i -> new EventSource(events, i, cores)).toList();
  }

  @Override
  public UnboundedReader<Event> createReader(PipelineOptions options, @Nullable Position position) {
    return new Reader(new Feed(events, splits, position == null ? split : position.index()));
  }

  @Override
  public Coder<Position> getCheckpointMarkCoder() {
    return SerializableCoder.of(Position.class);
  }

  @Override
  public Coder<Event> getOutputCoder() {
    return new Coders.EventCoder();
  }

  record Position(long index) implements CheckpointMark, Serializable {
    @Override
    public void finalizeCheckpoint() {}
  }

  private final class Reader extends UnboundedReader<Event> {
    private static final int MIDDLE = 16;

    private final Feed feed;

    /** The event is in the middle, on a cache line of its own. {@link Feed} says why. */
    private final @Nullable Event[] padded = new Event[2 * MIDDLE];

    Reader(Feed feed) {
      this.feed = feed;
    }

    @Override
    public boolean start() {
      return advance();
    }

    @Override
    public boolean advance() {
      padded[MIDDLE] = feed.poll();
      return padded[MIDDLE] != null;
    }

    @Override
    public Event getCurrent() {
      Event current = padded[MIDDLE];
      if (current == null) {
        throw new NoSuchElementException();
      }
      return current;
    }

    @Override
    public Instant getCurrentTimestamp() {
      return Instant.ofEpochMilli(getCurrent().time());
    }

    @Override
    public Instant getWatermark() {
      return feed.hasEnded()
          ? BoundedWindow.TIMESTAMP_MAX_VALUE
          : Instant.ofEpochMilli(feed.watermark());
    }

    @Override
    public CheckpointMark getCheckpointMark() {
      return new Position(feed.position());
    }

    @Override
    public EventSource getCurrentSource() {
      return EventSource.this;
    }

    @Override
    public void close() {}
  }
}
