package dev.tidemark.dstream;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.io.UnboundedSource;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.joda.time.Instant;

/** A log that can be replayed, with timestamps and a watermark that are of no use for batches. */
public final class ListSource extends UnboundedSource<String, ListSource.Offset> {
  private static final Map<UUID, List<String>> ROWS = new ConcurrentHashMap<>();
  private static final Map<UUID, Semaphore> READ = new ConcurrentHashMap<>();

  private final UUID id = UUID.randomUUID();

  public record Offset(int next) implements CheckpointMark, Serializable {
    @Override
    public void finalizeCheckpoint() {}
  }

  public ListSource() {
    ROWS.put(id, new CopyOnWriteArrayList<>());
    READ.put(id, new Semaphore(0));
  }

  public void add(String... rows) {
    ROWS.get(id).addAll(List.of(rows));
  }

  /** Adds rows, and waits until they have a batch. */
  public void deliver(String... rows) throws InterruptedException {
    READ.get(id).drainPermits();
    add(rows);
    if (!READ.get(id).tryAcquire(rows.length, 60, TimeUnit.SECONDS)) {
      throw new AssertionError("the rows were not read");
    }
  }

  @Override
  public List<ListSource> split(int splits, PipelineOptions options) {
    return List.of(this);
  }

  @Override
  public Coder<Offset> getCheckpointMarkCoder() {
    return SerializableCoder.of(Offset.class);
  }

  @Override
  public Coder<String> getOutputCoder() {
    return StringUtf8Coder.of();
  }

  @Override
  public UnboundedReader<String> createReader(PipelineOptions options, Offset offset) {
    return new UnboundedReader<>() {
      private int next = offset == null ? 0 : offset.next();
      private int unreported;

      @Override
      public boolean start() {
        return advance();
      }

      @Override
      public boolean advance() {
        if (next == ROWS.get(id).size()) {
          READ.get(id).release(unreported);
          unreported = 0;
          return false;
        }
        next++;
        unreported++;
        return true;
      }

      @Override
      public String getCurrent() {
        return ROWS.get(id).get(next - 1);
      }

      @Override
      public Instant getCurrentTimestamp() {
        return Instant.ofEpochMilli(-123_456);
      }

      @Override
      public Instant getWatermark() {
        return BoundedWindow.TIMESTAMP_MIN_VALUE;
      }

      @Override
      public CheckpointMark getCheckpointMark() {
        return new Offset(next);
      }

      @Override
      public ListSource getCurrentSource() {
        return ListSource.this;
      }

      @Override
      public void close() {}
    };
  }
}
