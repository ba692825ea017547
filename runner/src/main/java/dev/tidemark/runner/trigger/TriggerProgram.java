package dev.tidemark.runner.trigger;

import dev.tidemark.runner.inspect.StateRow;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.transforms.windowing.AfterAll;
import org.apache.beam.sdk.transforms.windowing.AfterEach;
import org.apache.beam.sdk.transforms.windowing.AfterFirst;
import org.apache.beam.sdk.transforms.windowing.AfterPane;
import org.apache.beam.sdk.transforms.windowing.AfterProcessingTime;
import org.apache.beam.sdk.transforms.windowing.AfterSynchronizedProcessingTime;
import org.apache.beam.sdk.transforms.windowing.AfterWatermark;
import org.apache.beam.sdk.transforms.windowing.DefaultTrigger;
import org.apache.beam.sdk.transforms.windowing.Never;
import org.apache.beam.sdk.transforms.windowing.OrFinallyTrigger;
import org.apache.beam.sdk.transforms.windowing.Repeatedly;
import org.apache.beam.sdk.transforms.windowing.ReshuffleTrigger;
import org.apache.beam.sdk.transforms.windowing.TimestampTransform;
import org.apache.beam.sdk.transforms.windowing.Trigger;

/**
 * A compiled trigger. It is immutable, and the one evaluator for every layout of window state.
 *
 * <p>Beam refuses a trigger that can finish before its window expires, so no window is ever closed
 * by its trigger and there is no state for that.
 */
public final class TriggerProgram {
  private static final int MOST_CLAUSES = Long.SIZE;

  private final boolean merging;
  private final Clause root;
  private final TriggerState fresh;
  private boolean followsEarlierSteps;
  private int clauses;

  public TriggerProgram(Trigger trigger, boolean merging) {
    this.merging = merging;
    this.root = compile(trigger);
    if (clauses > MOST_CLAUSES) {
      throw new UnsupportedOperationException(
          "The trigger has " + clauses + " clauses, and the limit is " + MOST_CLAUSES);
    }
    this.fresh = new TriggerState(0, new long[clauses]);
    root.clear(fresh);
  }

  private Clause compile(Trigger trigger) {
    int index = clauses++;
    List<Clause> children = new ArrayList<>();
    for (Trigger child : trigger.subTriggers()) {
      children.add(compile(child));
    }
    if (trigger instanceof DefaultTrigger) {
      return new Leaves.WindowEnd(index, false);
    } else if (trigger instanceof AfterWatermark.FromEndOfWindow) {
      // At the root it fires only as its window expires, so it need not remember having fired.
      return new Leaves.WindowEnd(index, index > 0);
    } else if (trigger instanceof Never.NeverTrigger) {
      return new Leaves.Never(index);
    } else if (trigger instanceof AfterPane count) {
      return new Leaves.RowCount(index, count);
    } else if (trigger instanceof AfterProcessingTime delay) {
      List<TimestampTransform> shifts = delay.getTimestampTransforms();
      return new Leaves.Delay(index, trigger, since -> shift(since, shifts));
    } else if (trigger instanceof AfterSynchronizedProcessingTime) {
      // All that earlier steps fire in a batch arrives in that batch, so there is nothing to await.
      followsEarlierSteps = true;
      return new Leaves.Delay(index, trigger, since -> since - 1);
    } else if (trigger instanceof ReshuffleTrigger) {
      Clause row = compile(AfterPane.elementCountAtLeast(1));
      return new Composites.Repeat(index, List.of(row));
    }
    return compose(trigger, index, children);
  }

  private Clause compose(Trigger trigger, int index, List<Clause> children) {
    if (trigger instanceof Repeatedly) {
      return new Composites.Repeat(index, children);
    } else if (trigger instanceof AfterFirst) {
      return new Composites.Quorum(index, children, 1);
    } else if (trigger instanceof AfterAll) {
      return new Composites.Quorum(index, children, children.size());
    } else if (trigger instanceof AfterEach) {
      return new Composites.Sequence(index, children, merging);
    } else if (trigger instanceof OrFinallyTrigger) {
      return new Composites.Until(index, children);
    } else if (trigger instanceof AfterWatermark.AfterWatermarkEarlyAndLate) {
      return new Composites.EarlyAndLate(index, children, merging);
    }
    throw new UnsupportedOperationException("Unknown trigger " + trigger);
  }

  private static long shift(long since, List<TimestampTransform> shifts) {
    long time = since;
    for (TimestampTransform shift : shifts) {
      if (shift instanceof TimestampTransform.AlignTo align) {
        long period = align.getPeriod().getMillis();
        time += Math.floorMod(align.getOffset().getMillis() - time, period);
      } else {
        time += ((TimestampTransform.Delay) shift).getDelay().getMillis();
      }
    }
    return time;
  }

  /** Whether the trigger keeps nothing for a window, so that all can share {@link #fresh}. */
  public boolean stateless() {
    return root instanceof Leaves.WindowEnd || root instanceof Leaves.Never;
  }

  /** Whether every window fires when the watermark passes its end. */
  public boolean firesAtEnd() {
    return root instanceof Leaves.WindowEnd || root instanceof Composites.EarlyAndLate;
  }

  /** Whether the trigger passes on what processing time fired in an earlier grouping. */
  public boolean followsEarlierSteps() {
    return followsEarlierSteps;
  }

  /** The state of a window before any row. Copy it before changing it. */
  public TriggerState fresh() {
    return fresh;
  }

  /** Notes {@code rows} new rows, the first of which arrived at {@code since}. */
  public void add(TriggerState state, long rows, long since) {
    root.add(state, rows, since);
  }

  public void merge(TriggerState into, List<TriggerState> from, boolean ended) {
    root.merge(into, from, ended);
  }

  public boolean ready(TriggerState state, boolean ended, long now) {
    return root.ready(state, ended, now);
  }

  public void fire(TriggerState state, boolean ended, long now) {
    root.fire(state, ended, now);
  }

  /** The words for the clause that makes the trigger ready. */
  public String cause(TriggerState state, boolean ended, long now) {
    return root.cause(state, ended, now);
  }

  /** The events that would move the trigger on in a window that ends at {@code end}. */
  public List<StateRow.Wait> waits(TriggerState state, long end, boolean ended, long now) {
    List<StateRow.Wait> waits = new ArrayList<>();
    root.waits(state, end, ended, now, waits);
    return waits.stream().distinct().toList();
  }

  /** The first processing time after {@code now} at which the trigger may become ready. */
  public long alarm(TriggerState state, long now) {
    return root.alarm(state, now);
  }

  /**
   * The first processing time at which rows that arrived at {@code since} may fire a window before
   * its end. Until then the trigger need not hear of them.
   */
  public long earliestFiring(long since) {
    return root.earliestFiring(since);
  }
}
