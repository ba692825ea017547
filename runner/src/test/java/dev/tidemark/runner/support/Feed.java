package dev.tidemark.runner.support;

import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.DelegateCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.io.UnboundedSource;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.values.PCollection;
import org.joda.time.Instant;

/** An unbounded source of fixed batches. A row is its own time, in milliseconds, and its own id. */
public final class Feed extends UnboundedSource<Integer, Feed.Mark> {
  private static final long serialVersionUID = 1;

  private final ArrayList<Batch> batches = new ArrayList<>();
  private Shared<IntConsumer> finalized = new Shared<>(read -> {});
  private boolean deduplicated;

  private record Batch(long watermark, List<Integer> rows) implements Serializable {}

  /** How many batches have been read. */
  public record Mark(int read, IntConsumer finalized) implements CheckpointMark {
    @Override
    public void finalizeCheckpoint() {
      finalized.accept(read);
    }

    @Override
    public String toString() {
      return read + " batches";
    }
  }

  /** Adds a batch of rows, after which the watermark moves. */
  public Feed batch(long watermark, Integer... rows) {
    batches.add(new Batch(watermark, List.of(rows)));
    return this;
  }

  public Feed end() {
    return batch(BoundedWindow.TIMESTAMP_MAX_VALUE.getMillis());
  }

  public Feed deduplicated() {
    deduplicated = true;
    return this;
  }

  public Feed onFinalize(IntConsumer listener) {
    finalized = new Shared<>(listener);
    return this;
  }

  public PCollection<Integer> into(Pipeline pipeline) {
    Jobs.options(pipeline).setAdaptiveBatches(false);
    return pipeline.apply("Feed", Read.from(this));
  }

  @Override
  public List<Feed> split(int wanted, PipelineOptions options) {
    return List.of(this);
  }

  @Override
  public boolean requiresDeduping() {
    return deduplicated;
  }

  @Override
  public Coder<Integer> getOutputCoder() {
    return VarIntCoder.of();
  }

  @Override
  public Coder<Mark> getCheckpointMarkCoder() {
    return DelegateCoder.of(VarIntCoder.of(), Mark::read, read -> new Mark(read, finalized.get()));
  }

  @Override
  public UnboundedReader<Integer> createReader(PipelineOptions options, Mark mark) {
    return new Reader(mark == null ? 0 : mark.read());
  }

  private final class Reader extends UnboundedReader<Integer> {
    private int batch;
    private int row = -1;
    private Instant watermark = BoundedWindow.TIMESTAMP_MIN_VALUE;

    Reader(int batch) {
      this.batch = batch;
    }

    @Override
    public boolean start() {
      return advance();
    }

    @Override
    public boolean advance() {
      if (batch < batches.size() && ++row == batches.get(batch).rows().size()) {
        watermark = Instant.ofEpochMilli(batches.get(batch++).watermark());
        row = -1;
      }
      return row >= 0;
    }

    @Override
    public Integer getCurrent() {
      return batches.get(batch).rows().get(row);
    }

    @Override
    public Instant getCurrentTimestamp() {
      return Instant.ofEpochMilli(getCurrent());
    }

    @Override
    public byte[] getCurrentRecordId() {
      return ByteBuffer.allocate(Integer.BYTES).putInt(getCurrent()).array();
    }

    @Override
    public Instant getWatermark() {
      return watermark;
    }

    @Override
    public Mark getCheckpointMark() {
      return new Mark(batch, finalized.get());
    }

    @Override
    public Feed getCurrentSource() {
      return Feed.this;
    }

    @Override
    public void close() {}
  }
}
