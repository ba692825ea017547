package dev.tidemark.dstream.internal.source;

import java.io.IOException;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.io.UnboundedSource;
import org.apache.beam.sdk.io.UnboundedSource.CheckpointMark;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/** Puts the rows of another source in the batch in which they are read, whatever their times. */
final class ArrivalSource<T, M extends CheckpointMark> extends UnboundedSource<T, Mark<M>> {
  private static final long serialVersionUID = 1;
  private static final int ROWS_PER_CLOCK_READING = 32;

  /** Well above the time between a runner's calls for the watermark, so that it catches up. */
  private static final long LEAST_STRIDE_MILLIS = 2000;

  private final UnboundedSource<T, M> source;
  private final Shared<Schedule> schedule;

  ArrivalSource(UnboundedSource<T, M> source, Shared<Schedule> schedule) {
    this.source = source;
    this.schedule = schedule;
  }

  @Override
  public List<ArrivalSource<T, M>> split(int splits, PipelineOptions options) throws Exception {
    return source.split(splits, options).stream()
        .map(split -> new ArrivalSource<T, M>(split, schedule))
        .toList();
  }

  @Override
  public UnboundedReader<T> createReader(PipelineOptions options, @Nullable Mark<M> mark)
      throws IOException {
    return mark == null
        ? new Reader(source.createReader(options, null), schedule.get().firstBatch())
        : new Reader(source.createReader(options, mark.place()), mark.batch());
  }

  @Override
  public Coder<Mark<M>> getCheckpointMarkCoder() {
    return Mark.coder(source.getCheckpointMarkCoder());
  }

  @Override
  public Coder<T> getOutputCoder() {
    return source.getOutputCoder();
  }

  @Override
  public boolean requiresDeduping() {
    return source.requiresDeduping();
  }

  @Override
  public void validate() {
    source.validate();
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    builder.delegate(source);
  }

  private final class Reader extends UnboundedReader<T> {
    private final UnboundedReader<T> reader;
    private final Schedule clock = schedule.get();
    private final long skipFrom;
    private long batch;
    private long watermark;
    private Instant timestamp;
    private int rowsUntilClockReading;
    private boolean polled;
    private boolean ended;

    Reader(UnboundedReader<T> reader, long resumeBatch) {
      this.reader = reader;
      batch = Math.max(resumeBatch, clock.openBatch());
      timestamp = Schedule.timestampOf(batch);
      watermark = resumeBatch - clock.interval();
      skipFrom = watermark + clock.reach();
    }

    @Override
    public boolean start() throws IOException {
      return reader.start();
    }

    @Override
    public boolean advance() throws IOException {
      if (--rowsUntilClockReading <= 0) {
        rowsUntilClockReading = ROWS_PER_CLOCK_READING;
        followClock();
        ended |= clock.isOver();
        clock.noteReading(polled);
      }
      if (ended) {
        return false;
      }
      boolean stopping = clock.isStopping();
      if (reader.advance()) {
        return true;
      }
      rowsUntilClockReading = 0;
      ended = stopping;
      return false;
    }

    private void followClock() {
      long open = clock.openBatch();
      if (open > batch) {
        batch = open;
        timestamp = Schedule.timestampOf(batch);
      }
    }

    /** After a pause it moves in strides, or every missed batch would be in memory at once. */
    @Override
    public Instant getWatermark() {
      polled = true;
      if (ended) {
        return clock.finalWatermark(batch);
      }
      followClock();
      if (watermark >= skipFrom) {
        watermark = Math.max(watermark, clock.firstBatch() - clock.interval());
      }
      long stride = Math.max(LEAST_STRIDE_MILLIS, clock.interval());
      watermark = Math.min(watermark + stride, clock.watermarkIn(batch));
      return Instant.ofEpochMilli(watermark);
    }

    @Override
    public CheckpointMark getCheckpointMark() {
      return new Mark<>(ended ? batch + clock.interval() : batch, reader.getCheckpointMark());
    }

    @Override
    public T getCurrent() {
      return reader.getCurrent();
    }

    @Override
    public Instant getCurrentTimestamp() {
      return timestamp;
    }

    @Override
    public byte[] getCurrentRecordId() {
      return reader.getCurrentRecordId();
    }

    @Override
    public long getSplitBacklogBytes() {
      return reader.getSplitBacklogBytes();
    }

    @Override
    public UnboundedSource<T, ?> getCurrentSource() {
      return ArrivalSource.this;
    }

    @Override
    public void close() throws IOException {
      reader.close();
    }

    @Override
    public String toString() {
      return "the batch interval";
    }
  }
}
