package dev.tidemark.runner.model;

import dev.tidemark.runner.support.Shared;
import java.util.Collections;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.DelegateCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.coders.VarLongCoder;
import org.apache.beam.sdk.io.UnboundedSource;
import org.apache.beam.sdk.options.PipelineOptions;
import org.joda.time.Instant;

/** An unbounded source that never runs dry. Each split runs an action before its first row. */
final class Endless extends UnboundedSource<Long, UnboundedSource.CheckpointMark> {
  private static final long serialVersionUID = 1;

  private final int splits;
  private final Shared<Runnable> onStart;

  Endless(int splits, Runnable onStart) {
    this.splits = splits;
    this.onStart = new Shared<>(onStart);
  }

  @Override
  public List<Endless> split(int wanted, PipelineOptions options) {
    return Collections.nCopies(splits, this);
  }

  @Override
  public Coder<Long> getOutputCoder() {
    return VarLongCoder.of();
  }

  @Override
  public Coder<CheckpointMark> getCheckpointMarkCoder() {
    return DelegateCoder.of(
        VarIntCoder.of(), mark -> 0, zero -> CheckpointMark.NOOP_CHECKPOINT_MARK);
  }

  @Override
  public UnboundedReader<Long> createReader(PipelineOptions options, CheckpointMark mark) {
    return new Reader();
  }

  private final class Reader extends UnboundedReader<Long> {
    private long row;

    @Override
    public boolean start() {
      onStart.get().run();
      return true;
    }

    @Override
    public boolean advance() {
      row++;
      return true;
    }

    @Override
    public Long getCurrent() {
      return row;
    }

    @Override
    public Instant getCurrentTimestamp() {
      return Instant.EPOCH;
    }

    @Override
    public Instant getWatermark() {
      return Instant.EPOCH;
    }

    @Override
    public CheckpointMark getCheckpointMark() {
      return CheckpointMark.NOOP_CHECKPOINT_MARK;
    }

    @Override
    public Endless getCurrentSource() {
      return Endless.this;
    }

    @Override
    public void close() {}
  }
}
