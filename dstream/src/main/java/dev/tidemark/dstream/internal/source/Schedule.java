package dev.tidemark.dstream.internal.source;

import java.io.Serializable;
import java.time.InstantSource;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * When the batches of one context begin and end. A batch is named by its end, a multiple of the
 * interval in epoch milliseconds, and all its rows bear its last millisecond as their timestamp.
 */
public final class Schedule implements Serializable {
  private static final long serialVersionUID = 1;

  /** How long a stop lets a source hand over what it has received, if it never runs dry. */
  private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(1);

  /** Within a long batch the watermark moves this often, so that it does not seem to be stuck. */
  private static final long PULSE_MILLIS = 5000;

  private final long interval;

  /** Null on a cluster, where each worker reads its system clock. */
  private final transient @Nullable InstantSource clock;

  private final transient @Nullable CompletableFuture<Void> underway = new CompletableFuture<>();

  private volatile long firstBatch;
  private volatile long lastBatch = Long.MAX_VALUE;
  private volatile long reach;
  private volatile boolean resumable;
  private volatile long graceEnd;
  private volatile boolean stopping;

  public Schedule(long interval, InstantSource clock) {
    this.interval = interval;
    this.clock = clock;
  }

  /** The timestamp of a batch's rows. */
  public static Instant timestampOf(long batch) {
    return Instant.ofEpochMilli(batch - 1);
  }

  /** The batch that holds an instant, in a stream that has a batch every {@code slide}. */
  public static long batchOf(long millis, long slide) {
    return millis - Math.floorMod(millis, slide) + slide;
  }

  public long interval() {
    return interval;
  }

  /**
   * Opens the first batch.
   *
   * @param batches how many to run, or 0 for no limit
   * @param reach for how long after its batch a row can still be in some window
   */
  public void start(long batches, long reach) {
    this.reach = reach;
    firstBatch = batchOf(clockMillis(), interval);
    if (batches > 0) {
      lastBatch = firstBatch + (batches - 1) * interval;
    }
  }

  /**
   * Closes the open batch early and opens no more.
   *
   * @param resumable whether watermarks then stand still, which keeps the state for a later run,
   *     rather than go to the end of time
   */
  public void stop(boolean resumable) {
    this.resumable = resumable;
    lastBatch = Math.min(lastBatch, batchOf(clockMillis() - 1, interval));
    graceEnd = System.nanoTime() + GRACE_NANOS;
    stopping = true;
  }

  /** Completes when a source is polled a second time, by when Tidemark has opened every source. */
  public CompletableFuture<Void> underway() {
    return Objects.requireNonNullElseGet(underway, CompletableFuture::new);
  }

  public long firstBatch() {
    return firstBatch;
  }

  /** The batch that a row arriving now belongs to. */
  public long openBatch() {
    return Math.min(batchOf(clockMillis(), interval), lastBatch);
  }

  /** The clock, which stands at the end of the last batch once the context stops. */
  long now() {
    return stopping ? lastBatch : Math.min(clockMillis(), lastBatch);
  }

  void noteReading(boolean again) {
    if (again && underway != null) {
      underway.complete(null);
    }
  }

  /** The watermark of a source whose first open batch is {@code batch}. */
  long watermarkIn(long batch) {
    long now = now();
    return Math.max(batch - interval, Math.min(batch - 1, now - Math.floorMod(now, PULSE_MILLIS)));
  }

  long lastBatch() {
    return lastBatch;
  }

  long reach() {
    return reach;
  }

  boolean isStopping() {
    return stopping;
  }

  /** Whether a source must stop reading even if it has more. */
  boolean isOver() {
    return stopping ? System.nanoTime() - graceEnd > 0 : clockMillis() >= lastBatch;
  }

  /** The watermark of a source that has closed {@code batch} and will read no more in this run. */
  Instant finalWatermark(long batch) {
    return resumable ? Instant.ofEpochMilli(batch) : BoundedWindow.TIMESTAMP_MAX_VALUE;
  }

  private long clockMillis() {
    return clock == null ? System.currentTimeMillis() : clock.millis();
  }
}
