package dev.tidemark.runner.window;

import dev.tidemark.runner.flow.Envelope;
import dev.tidemark.runner.flow.JobContext;
import dev.tidemark.runner.flow.Keys;
import dev.tidemark.runner.flow.Probe;
import dev.tidemark.runner.flow.SliceGrid;
import dev.tidemark.runner.flow.Stage;
import dev.tidemark.runner.flow.Times;
import dev.tidemark.runner.plan.Step;
import dev.tidemark.runner.plan.Work;
import dev.tidemark.runner.trigger.TriggerProgram;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.VoidCoder;
import org.apache.beam.sdk.transforms.windowing.DefaultTrigger;
import org.apache.beam.sdk.transforms.windowing.TimestampCombiner;
import org.apache.beam.sdk.transforms.windowing.Trigger;
import org.apache.beam.sdk.values.WindowingStrategy;
import org.jspecify.annotations.Nullable;

/** The rules of one grouping step, and its clocks. Lanes upstream and key groups share it. */
final class Grouping {
  final Step step;
  final JobContext job;
  final Probe probe;
  final Keys keys;
  final boolean keyed;
  final Work.@Nullable Combiner combiner;
  final WindowingStrategy<?, ?> windowing;

  /** Bounded input is complete data: no row is late, and windows end only when it does. */
  final boolean bounded;

  final TriggerProgram trigger;
  final boolean discarding;

  /** Whether a pane's time comes from its rows and not from its window. */
  final boolean timed;

  /** Whether a window can hold the output watermark behind the input watermark. */
  final boolean holds;

  /**
   * Whether a window must be looked at after each batch that gives it rows, even before its end.
   */
  final boolean watched;

  /** The slices that state is kept in before a window's end, or null if it is kept by window. */
  final @Nullable SliceGrid grid;

  private final long allowedLateness;
  private final boolean latest;

  /** The input watermark at the start of the batch. Rows are judged against it. */
  long input = Times.START;

  /** Windows that end by this time have expired at {@link #input}. */
  private long lastExpiredEnd = Long.MIN_VALUE;

  /** The output watermark at the start of the batch. */
  long output = Times.START;

  Grouping(Stage stage, Work.Group work) {
    step = stage.step();
    job = stage.job();
    probe = job.probe(step);
    keyed = work.keyed();
    keys = new Keys(keyed ? step.input().pairCoder().getKeyCoder() : VoidCoder.of());
    combiner = work.combiner();
    windowing = step.input().windowing();
    bounded = step.input().bounded();
    // A bounded side input is of no use until it is whole.
    Trigger asked = bounded && !keyed ? DefaultTrigger.of() : windowing.getTrigger();
    trigger = new TriggerProgram(asked, windowing.needsMerge());
    discarding = windowing.getMode() == WindowingStrategy.AccumulationMode.DISCARDING_FIRED_PANES;
    timed = windowing.getTimestampCombiner() != TimestampCombiner.END_OF_WINDOW;
    latest = windowing.getTimestampCombiner() == TimestampCombiner.LATEST;
    holds = !bounded && (timed || !trigger.firesAtEnd());
    watched = holds || !trigger.stateless();
    allowedLateness = windowing.getAllowedLateness().getMillis();
    boolean sliceable =
        combiner != null && !timed && trigger.firesAtEnd() && trigger.earliestFiring(0) > 0;
    grid = sliceable ? SliceGrid.of(windowing.getWindowFn()) : null;
  }

  Fold newFold() {
    return combiner == null ? new BagFold(valueCoder()) : new CombineFold(combiner);
  }

  Coder<Object> valueCoder() {
    return keyed ? step.input().pairCoder().getValueCoder() : step.input().coder();
  }

  void moveInput(long watermark) {
    input = watermark;
    lastExpiredEnd = Times.lastExpiredEnd(watermark, allowedLateness);
  }

  long expiry(long end) {
    return Times.expiry(end, allowedLateness);
  }

  /** When the watermark next matters to a window: at its end, and then at its expiry. */
  long nextEvent(long end, long watermark) {
    return end > watermark ? Math.min(end, expiry(end)) : expiry(end);
  }

  /** Combines the times of rows into that of their pane. Either may be {@link Times#NEVER}. */
  long combineTimes(long one, long other) {
    return latest && one != Times.NEVER && other != Times.NEVER
        ? Math.max(one, other)
        : Math.min(one, other);
  }

  /** The time of a pane after one more row. A row behind the output watermark has no say. */
  long withRow(long time, long timestamp) {
    return timestamp >= output ? combineTimes(time, timestamp) : time;
  }

  /** Whether the row is too late for at least one of its windows. */
  boolean late(Envelope envelope) {
    return envelope.end() <= lastExpiredEnd;
  }

  /** Counts the row as dropped from each window that has expired, and returns the others. */
  List<Envelope> dropLate(
      @Nullable Object key, @Nullable Object value, long timestamp, Envelope envelope) {
    List<Envelope> open = new ArrayList<>();
    for (Envelope part : envelope.parts()) {
      if (late(part)) {
        probe.drop(key, value, timestamp, part, input);
      } else {
        open.add(part);
      }
    }
    return open;
  }
}
