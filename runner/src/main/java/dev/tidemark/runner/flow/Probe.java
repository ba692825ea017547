package dev.tidemark.runner.flow;

import dev.tidemark.runner.inspect.DroppedRow;
import dev.tidemark.runner.inspect.Merge;
import dev.tidemark.runner.inspect.Pane;
import dev.tidemark.runner.inspect.ReportRequest;
import dev.tidemark.runner.plan.Step;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/** Collects what the views want to know of one step. While none asks, it costs a test of a flag. */
public final class Probe {
  public final Step step;
  public final Samples<Pane> panes = new Samples<>();
  public final Samples<DroppedRow> drops = new Samples<>();
  public final Samples<Merge> merges = new Samples<>();
  public final Samples<Instant> arrivals = new Samples<>();
  public final LongAdder dropped = new LongAdder();
  public final LongAdder merged = new LongAdder();

  /** Every row asks, so the usual answer is one step nearer. */
  private boolean arrivalsWanted;

  Probe(Step step) {
    this.step = step;
  }

  /** Starts a batch, with one request for each listener. */
  public void begin(List<ReportRequest> requests) {
    panes.begin(requests, step, ReportRequest::written);
    drops.begin(requests, step, ReportRequest::dropped);
    merges.begin(requests, step, ReportRequest::written);
    arrivals.begin(requests, step, ReportRequest::arrivals);
    arrivalsWanted = arrivals.wanted();
  }

  public void arrive(@Nullable Object key, long timestamp) {
    if (arrivalsWanted && arrivals.wanted()) {
      arrivals.add(key, Instant.ofEpochMilli(timestamp));
    }
  }

  /** Counts a row that came too late for the one window of {@code envelope}. */
  public void drop(
      @Nullable Object key,
      @Nullable Object value,
      long timestamp,
      Envelope envelope,
      long watermark) {
    dropped.increment();
    if (drops.wanted()) {
      drops.add(
          key,
          new DroppedRow(
              key,
              value,
              Instant.ofEpochMilli(timestamp),
              envelope.window(),
              Times.instant(watermark)));
    }
  }

  /** Lists a row as a result, once for each of its windows. */
  public void emit(
      @Nullable Object key,
      @Nullable Object value,
      long timestamp,
      Envelope envelope,
      String cause) {
    for (BoundedWindow window : envelope.windows()) {
      panes.add(
          key,
          new Pane(key, window, value, Instant.ofEpochMilli(timestamp), envelope.pane(), cause));
    }
  }
}
