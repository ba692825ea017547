package dev.tidemark.dashboard;

import dev.tidemark.runner.inspect.BatchReport;
import dev.tidemark.runner.inspect.DroppedRow;
import dev.tidemark.runner.inspect.Merge;
import dev.tidemark.runner.inspect.OperatorReport;
import dev.tidemark.runner.inspect.Pane;
import dev.tidemark.runner.inspect.ReportRequest;
import dev.tidemark.runner.inspect.Sample;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.joda.time.Instant;

/**
 * The batches between two looks at the job, as one. Totals are exact; listed rows are the first
 * few, and a step is no longer asked for a kind of row once it has given enough.
 */
final class Frame {
  static final int WRITTEN_ROWS = 100;
  private static final int EVENTS = 30;
  private static final int ARRIVALS = 24;

  /** Rows of one kind from one step. */
  private static final class Tally<T> {
    private final List<T> rows = new ArrayList<>();
    private final int limit;
    private long total;

    Tally(int limit) {
      this.limit = limit;
    }

    void add(List<T> more, long count) {
      total += count;
      for (int i = 0; i < more.size() && rows.size() < limit; i++) {
        rows.add(more.get(i));
      }
    }

    void add(Sample<T> more) {
      add(more.rows(), more.total());
    }

    boolean isFull() {
      return rows.size() == limit;
    }

    Sample<T> sample() {
      return new Sample<>(rows, total);
    }
  }

  private static final class Events {
    final Tally<Pane> panes = new Tally<>(EVENTS);
    final Tally<DroppedRow> dropped = new Tally<>(EVENTS);
    final Tally<Merge> merges = new Tally<>(EVENTS);
    final Tally<Instant> arrivals = new Tally<>(ARRIVALS);
  }

  private final Map<String, Tally<Pane>> written = new LinkedHashMap<>();
  private final Map<String, Events> events = new HashMap<>();

  /** Each step's last report. One that waits for a side input reports only when it drops rows. */
  private final Map<String, OperatorReport> latest = new LinkedHashMap<>();

  private long firstBatch = -1;
  private long lastBatch;
  private boolean small = true;

  boolean isEmpty() {
    return firstBatch < 0;
  }

  /** Whether it is so little that showing it costs next to nothing. */
  boolean isSmall() {
    return small;
  }

  long firstBatch() {
    return firstBatch;
  }

  /** What the next batch should list. */
  ReportRequest request() {
    boolean allWritten = !isEmpty();
    boolean allDropped = !isEmpty();
    boolean allArrivals = !isEmpty();
    for (Tally<Pane> rows : written.values()) {
      allWritten &= rows.isFull();
    }
    for (Events step : events.values()) {
      allDropped &= step.dropped.isFull();
      allArrivals &= step.arrivals.isFull();
    }
    return new ReportRequest(
        allWritten && !written.isEmpty() ? 0 : WRITTEN_ROWS,
        allDropped ? 0 : EVENTS,
        0,
        allArrivals ? 0 : ARRIVALS,
        false,
        step -> true,
        null);
  }

  void add(BatchReport report) {
    firstBatch = isEmpty() ? report.batch() : firstBatch;
    lastBatch = report.batch();
    for (BatchReport.Written rows : report.written()) {
      written.computeIfAbsent(rows.step(), step -> new Tally<>(WRITTEN_ROWS)).add(rows.rows());
      small &= rows.rows().total() < EVENTS;
    }
    for (OperatorReport operator : report.operators()) {
      latest.put(operator.name(), operator);
      Events step = events(operator);
      step.panes.add(operator.panes());
      step.dropped.add(operator.dropped());
      step.merges.add(operator.merges());
      step.arrivals.add(operator.arrivals(), 0);
      small &= !step.arrivals.isFull() && operator.state().total() < WRITTEN_ROWS;
    }
  }

  /** These batches' events, with the watermarks, state and totals of {@code now}. */
  BatchReport with(BatchReport now) {
    now.operators().forEach(step -> latest.put(step.name(), step));
    return new BatchReport(
        lastBatch,
        now.processingTime(),
        false,
        written.entrySet().stream()
            .map(step -> new BatchReport.Written(step.getKey(), step.getValue().sample()))
            .toList(),
        latest.values().stream().map(this::with).toList(),
        now.steps());
  }

  private OperatorReport with(OperatorReport now) {
    Events step = events(now);
    return new OperatorReport(
        now.name(),
        now.watermark(),
        now.holder(),
        step.panes.sample(),
        step.dropped.sample(),
        step.merges.sample(),
        now.state(),
        now.timers(),
        step.arrivals.rows);
  }

  private Events events(OperatorReport operator) {
    return events.computeIfAbsent(operator.name(), name -> new Events());
  }
}
