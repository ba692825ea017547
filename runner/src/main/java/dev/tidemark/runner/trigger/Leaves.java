package dev.tidemark.runner.trigger;

import dev.tidemark.runner.flow.Times;
import dev.tidemark.runner.inspect.StateRow;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.apache.beam.sdk.transforms.windowing.AfterPane;
import org.apache.beam.sdk.transforms.windowing.Trigger;

/** The clauses that wait for one kind of event. */
final class Leaves {
  static final String WATERMARK_CAUSE = "the watermark passed the end of the window";

  private Leaves() {}

  /** Waits for nothing: only the window's expiry gives a pane. */
  static final class Never extends Clause {
    Never(int index) {
      super(index, List.of());
    }

    @Override
    boolean ready(TriggerState state, boolean ended, long now) {
      return false;
    }

    @Override
    void fire(TriggerState state, boolean ended, long now) {}
  }

  /** Waits for the watermark. The default trigger is the one that never finishes. */
  static final class WindowEnd extends Clause {
    private final boolean once;

    WindowEnd(int index, boolean once) {
      super(index, List.of());
      this.once = once;
    }

    @Override
    void merge(TriggerState into, List<TriggerState> from, boolean ended) {
      setFinished(into, once && ended && countFinished(from) == from.size());
    }

    @Override
    boolean ready(TriggerState state, boolean ended, long now) {
      return ended;
    }

    @Override
    void fire(TriggerState state, boolean ended, long now) {
      if (once) {
        setFinished(state, true);
      }
    }

    @Override
    String cause(TriggerState state, boolean ended, long now) {
      return WATERMARK_CAUSE;
    }

    @Override
    void waits(TriggerState state, long end, boolean ended, long now, List<StateRow.Wait> waits) {
      waits.add(ended ? new StateRow.ForRows(1) : new StateRow.ForWatermark(Times.instant(end)));
    }
  }

  /** Waits for a number that rows set, and finishes when it fires. */
  private abstract static class Meter extends Clause {
    private final long unset;
    private final String words;

    Meter(int index, long unset, String words) {
      super(index, List.of());
      this.unset = unset;
      this.words = words;
    }

    abstract long combine(long one, long other);

    /** Whether a merged window counts as having fired. */
    abstract boolean firedIn(TriggerState into, List<TriggerState> from);

    @Override
    final void merge(TriggerState into, List<TriggerState> from, boolean ended) {
      clear(into);
      if (firedIn(into, from)) {
        setFinished(into, true);
        return;
      }
      for (TriggerState state : from) {
        into.values[index] = combine(into.values[index], state.values[index]);
      }
    }

    @Override
    final void fire(TriggerState state, boolean ended, long now) {
      clear(state);
      setFinished(state, true);
    }

    @Override
    final void clear(TriggerState state) {
      state.values[index] = unset;
    }

    @Override
    final String cause(TriggerState state, boolean ended, long now) {
      return words;
    }
  }

  /** Waits for a number of rows. */
  static final class RowCount extends Meter {
    private final long wanted;

    RowCount(int index, AfterPane trigger) {
      super(index, 0, trigger.toString());
      this.wanted = trigger.getElementCount();
    }

    @Override
    void add(TriggerState state, long rows, long since) {
      state.values[index] += rows;
    }

    @Override
    long combine(long one, long other) {
      return one + other;
    }

    @Override
    boolean firedIn(TriggerState into, List<TriggerState> from) {
      return countFinished(from) > 0;
    }

    @Override
    boolean ready(TriggerState state, boolean ended, long now) {
      return state.values[index] >= wanted;
    }

    @Override
    void waits(TriggerState state, long end, boolean ended, long now, List<StateRow.Wait> waits) {
      if (!ready(state, ended, now)) {
        waits.add(new StateRow.ForRows(wanted - state.values[index]));
      }
    }

    @Override
    long earliestFiring(long since) {
      return Long.MIN_VALUE;
    }
  }

  /** Waits until processing time passes a time that the pane's first row sets. */
  static final class Delay extends Meter {
    private final LongUnaryOperator deadline;

    Delay(int index, Trigger trigger, LongUnaryOperator deadline) {
      super(index, Times.NEVER, trigger.toString());
      this.deadline = deadline;
    }

    @Override
    void add(TriggerState state, long rows, long since) {
      // Rows that waited in a lane may be heard of after rows that came later.
      state.values[index] = Math.min(state.values[index], deadline.applyAsLong(since));
    }

    @Override
    long combine(long one, long other) {
      return Math.min(one, other);
    }

    /** As in Beam, a window with new bounds waits afresh. */
    @Override
    boolean firedIn(TriggerState into, List<TriggerState> from) {
      return finished(into);
    }

    @Override
    boolean ready(TriggerState state, boolean ended, long now) {
      return now > state.values[index];
    }

    @Override
    void waits(TriggerState state, long end, boolean ended, long now, List<StateRow.Wait> waits) {
      if (state.values[index] == Times.NEVER) {
        waits.add(new StateRow.ForRows(1));
      } else if (!ready(state, ended, now)) {
        waits.add(new StateRow.ForProcessingTime(Times.instant(state.values[index])));
      }
    }

    @Override
    long alarm(TriggerState state, long now) {
      long time = state.values[index];
      return time == Times.NEVER || now > time ? Times.NEVER : time + 1;
    }

    @Override
    long earliestFiring(long since) {
      return deadline.applyAsLong(since) + 1;
    }
  }
}
