package dev.tidemark.runner.testing;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Queue;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.io.UnboundedSource;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.values.TimestampedValue;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/** A source that gives each of a test's moves as one batch. It cannot replay. */
final class FedSource<T> extends UnboundedSource<T, FedSource.NoMark> {
  /** Some rows, then the watermark after them. */
  record Move<T>(List<TimestampedValue<T>> rows, Instant watermark) {}

  /** The position of a source that has none. */
  enum NoMark implements CheckpointMark {
    INSTANCE;

    @Override
    public void finalizeCheckpoint() {}
  }

  private final Channel<Move<T>> moves;
  private final Coder<T> coder;

  FedSource(Channel<Move<T>> moves, Coder<T> coder) {
    this.moves = moves;
    this.coder = coder;
  }

  @Override
  public List<FedSource<T>> split(int desiredSplits, PipelineOptions options) {
    return List.of(this);
  }

  @Override
  public UnboundedReader<T> createReader(PipelineOptions options, @Nullable NoMark mark) {
    return new MoveReader();
  }

  @Override
  public Coder<NoMark> getCheckpointMarkCoder() {
    return SerializableCoder.of(NoMark.class);
  }

  @Override
  public Coder<T> getOutputCoder() {
    return coder;
  }

  private final class MoveReader extends UnboundedReader<T> {
    private final Queue<Move<T>> queue = moves.queue();
    private Iterator<TimestampedValue<T>> rows = Collections.emptyIterator();
    private @Nullable TimestampedValue<T> current;
    private Instant watermark = BoundedWindow.TIMESTAMP_MIN_VALUE;

    @Override
    public boolean start() {
      return advance();
    }

    @Override
    public boolean advance() {
      Move<T> move = current == null ? queue.poll() : null;
      if (move != null) {
        rows = move.rows().iterator();
        watermark = move.watermark();
      }
      current = rows.hasNext() ? rows.next() : null;
      return current != null;
    }

    @Override
    public T getCurrent() {
      return current().getValue();
    }

    @Override
    public Instant getCurrentTimestamp() {
      return current().getTimestamp();
    }

    @Override
    public Instant getWatermark() {
      return watermark;
    }

    @Override
    public CheckpointMark getCheckpointMark() {
      return NoMark.INSTANCE;
    }

    @Override
    public UnboundedSource<T, ?> getCurrentSource() {
      return FedSource.this;
    }

    @Override
    public void close() {}

    private TimestampedValue<T> current() {
      if (current == null) {
        throw new NoSuchElementException();
      }
      return current;
    }
  }
}
