package dev.tidemark.dstream.internal.source;

import dev.tidemark.dstream.internal.coder.AnyCoder;
import java.io.Serializable;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.ListCoder;
import org.apache.beam.sdk.coders.VarLongCoder;
import org.apache.beam.sdk.io.UnboundedSource;
import org.apache.beam.sdk.options.PipelineOptions;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Gives each batch one list of rows, as soon as the batch is open: its tick, or the head of a
 * queue. Because a tick comes at the start, a runner that drains still finds the last batch ticked.
 *
 * <p>After a restart it goes through the batches that it missed for as long as a window can hold
 * rows from before, and skips the rest.
 */
public final class ScheduledSource<T> extends UnboundedSource<T, Mark<List<Long>>> {
  private static final long serialVersionUID = 1;

  /** The lists to hand out. */
  interface Feed<T> extends Serializable {
    /** The list after the first {@code index} of this run, or null if it is not there yet. */
    @Nullable List<T> list(long index);
  }

  private final Feed<T> feed;
  private final boolean catchesUp;
  private final Shared<Schedule> schedule;

  private ScheduledSource(Feed<T> feed, boolean catchesUp, Shared<Schedule> schedule) {
    this.feed = feed;
    this.catchesUp = catchesUp;
    this.schedule = schedule;
  }

  /** One row for every batch, empty ones too. */
  public static ScheduledSource<Boolean> ticks(Shared<Schedule> schedule) {
    return new ScheduledSource<>(index -> List.of(true), true, schedule);
  }

  public static <T> ScheduledSource<T> of(Shared<QueueFeed<T>> queue, Shared<Schedule> schedule) {
    return new ScheduledSource<>(index -> queue.get().list(index), false, schedule);
  }

  @Override
  public List<ScheduledSource<T>> split(int splits, PipelineOptions options) {
    return List.of(this);
  }

  @Override
  public UnboundedReader<T> createReader(PipelineOptions options, @Nullable Mark<List<Long>> mark) {
    return new Reader(mark);
  }

  @Override
  public Coder<Mark<List<Long>>> getCheckpointMarkCoder() {
    return Mark.coder(ListCoder.of(VarLongCoder.of()));
  }

  @Override
  public Coder<T> getOutputCoder() {
    return AnyCoder.values();
  }

  private final class Reader extends UnboundedReader<T> {
    private final Schedule clock = schedule.get();
    private final long run = schedule.id().getLeastSignificantBits();
    private final long skipFrom;

    /** The next row is number {@code row} of list number {@code list}, and is for {@code batch}. */
    private long batch;

    private long list;
    private int row;
    private @Nullable List<T> rows;
    private @Nullable T current;
    private @Nullable Instant timestamp;
    private long watermark = Long.MIN_VALUE;
    private boolean polled;

    /** Whether to run dry once, so that the runner finishes a batch before it takes the next. */
    private boolean pause;

    Reader(@Nullable Mark<List<Long>> mark) {
      batch = mark == null ? clock.firstBatch() : mark.batch();
      skipFrom = batch + (catchesUp ? clock.reach() : 0);
      List<Long> place = mark == null ? null : mark.place();
      if (place != null && place.get(0) == run) {
        list = place.get(1);
        row = Math.toIntExact(place.get(2));
      }
    }

    @Override
    public boolean start() {
      return advance();
    }

    @Override
    public boolean advance() {
      if (pause) {
        pause = false;
        return false;
      }
      while (rows != null || open()) {
        List<T> open = Objects.requireNonNull(rows);
        boolean found = row < open.size();
        if (found) {
          current = open.get(row++);
        }
        if (row >= open.size()) {
          rows = null;
          row = 0;
          list++;
          batch += clock.interval();
          pause = found && !catchesUp;
        }
        if (found) {
          return true;
        }
      }
      return false;
    }

    /** Moves on to the first batch that has begun and has a list, if there is one. */
    private boolean open() {
      clock.noteReading(polled);
      for (long now = clock.now(); ; batch += clock.interval()) {
        if (batch >= skipFrom) {
          batch = Math.max(batch, clock.firstBatch());
        }
        if (batch - clock.interval() >= now) {
          return false;
        }
        rows = feed.list(list);
        if (rows != null) {
          timestamp = Schedule.timestampOf(batch);
          return true;
        }
        if (batch > now) {
          return false;
        }
      }
    }

    @Override
    public Instant getWatermark() {
      polled = true;
      pause = false;
      long now = clock.now();
      if (batch > clock.lastBatch() && now >= clock.lastBatch()) {
        return clock.finalWatermark(batch - clock.interval());
      }
      long open = Math.min(batch, Schedule.batchOf(now, clock.interval()));
      watermark = Math.max(watermark, clock.watermarkIn(open));
      return Instant.ofEpochMilli(watermark);
    }

    @Override
    public CheckpointMark getCheckpointMark() {
      return new Mark<>(batch, List.of(run, list, (long) row));
    }

    @Override
    public @Nullable T getCurrent() {
      return current;
    }

    @Override
    public Instant getCurrentTimestamp() {
      if (timestamp == null) {
        throw new NoSuchElementException();
      }
      return timestamp;
    }

    @Override
    public UnboundedSource<T, ?> getCurrentSource() {
      return ScheduledSource.this;
    }

    @Override
    public void close() {}

    @Override
    public String toString() {
      return "the batch interval";
    }
  }
}
