package dev.tidemark.runner.testing;

import java.util.List;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TimestampedValue;
import org.joda.time.Instant;

/** A source that a test feeds. Each call is one batch, and returns when the job has settled. */
public final class TestInput<T> {
  private final TestDriver driver;
  private final Channel<FedSource.Move<T>> moves;
  private final PCollection<T> rows;
  private Instant watermark = BoundedWindow.TIMESTAMP_MIN_VALUE;

  TestInput(TestDriver driver, Channel<FedSource.Move<T>> moves, PCollection<T> rows) {
    this.driver = driver;
    this.moves = moves;
    this.rows = rows;
  }

  /** The collection to apply the transforms under test to. */
  public PCollection<T> rows() {
    return rows;
  }

  /** Feeds one row with this event time. */
  public TestInput<T> add(T row, Instant time) {
    return addBatch(List.of(TimestampedValue.of(row, time)), watermark);
  }

  /** Moves this input's watermark. */
  public TestInput<T> advanceWatermarkTo(Instant time) {
    return addBatch(List.of(), time);
  }

  /** Feeds these rows, then moves the watermark, in one batch. */
  public TestInput<T> addBatch(List<TimestampedValue<T>> batch, Instant newWatermark) {
    if (!watermark.isBefore(BoundedWindow.TIMESTAMP_MAX_VALUE)) {
      throw new IllegalStateException("This input has ended");
    }
    if (newWatermark.isBefore(watermark)) {
      throw new IllegalArgumentException(
          "A watermark cannot go back: from " + watermark + " to " + newWatermark);
    }
    driver.move(() -> send(List.copyOf(batch), newWatermark));
    return this;
  }

  void end() {
    send(List.of(), BoundedWindow.TIMESTAMP_MAX_VALUE);
  }

  private void send(List<TimestampedValue<T>> batch, Instant newWatermark) {
    watermark = newWatermark;
    moves.queue().add(new FedSource.Move<>(batch, newWatermark));
  }
}
