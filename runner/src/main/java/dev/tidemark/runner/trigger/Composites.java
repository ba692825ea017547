package dev.tidemark.runner.trigger;

import static java.util.Objects.requireNonNull;

import dev.tidemark.runner.flow.Times;
import dev.tidemark.runner.inspect.StateRow;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The clauses that are made of others. */
final class Composites {
  private Composites() {}

  /** Restarts its child each time that it finishes. */
  static final class Repeat extends Clause {
    Repeat(int index, List<Clause> children) {
      super(index, children);
    }

    @Override
    boolean ready(TriggerState state, boolean ended, long now) {
      return children.get(0).ready(state, ended, now);
    }

    @Override
    void fire(TriggerState state, boolean ended, long now) {
      Clause child = children.get(0);
      child.fire(state, ended, now);
      if (child.finished(state)) {
        child.restart(state);
      }
    }

    @Override
    List<Clause> live(TriggerState state) {
      return children;
    }
  }

  /** Fires once, when {@code needed} of its children are ready: one, or all. */
  static final class Quorum extends Clause {
    private final int needed;

    Quorum(int index, List<Clause> children, int needed) {
      super(index, children);
      this.needed = needed;
    }

    @Override
    void add(TriggerState state, long rows, long since) {
      for (Clause child : children) {
        if (needed == 1 || !child.finished(state)) {
          child.add(state, rows, since);
        }
      }
    }

    @Override
    void merge(TriggerState into, List<TriggerState> from, boolean ended) {
      super.merge(into, from, ended);
      setFinished(into, finishedChildren(into) >= needed);
    }

    @Override
    boolean ready(TriggerState state, boolean ended, long now) {
      int ready = 0;
      for (Clause child : children) {
        ready += child.finished(state) || child.ready(state, ended, now) ? 1 : 0;
      }
      return ready >= needed;
    }

    @Override
    void fire(TriggerState state, boolean ended, long now) {
      for (Clause child : children) {
        if (needed > 1 || child.ready(state, ended, now)) {
          child.fire(state, ended, now);
        } else {
          child.clear(state);
        }
      }
      setFinished(state, true);
    }
  }

  /**
   * Runs its children one after another. In windows that merge every child counts rows, since a
   * merge may take the sequence back to an earlier one.
   */
  static final class Sequence extends Clause {
    private final boolean merging;

    Sequence(int index, List<Clause> children, boolean merging) {
      super(index, children);
      this.merging = merging;
    }

    private Clause current(TriggerState state) {
      for (Clause child : children) {
        if (!child.finished(state)) {
          return child;
        }
      }
      return children.get(children.size() - 1);
    }

    @Override
    void add(TriggerState state, long rows, long since) {
      if (merging) {
        super.add(state, rows, since);
      } else {
        current(state).add(state, rows, since);
      }
    }

    @Override
    void merge(TriggerState into, List<TriggerState> from, boolean ended) {
      boolean reached = true;
      for (Clause child : children) {
        if (reached) {
          child.merge(into, from, ended);
          reached = child.finished(into);
        } else {
          child.clear(into);
        }
      }
      setFinished(into, finishedChildren(into) == children.size());
    }

    @Override
    boolean ready(TriggerState state, boolean ended, long now) {
      return current(state).ready(state, ended, now);
    }

    @Override
    void fire(TriggerState state, boolean ended, long now) {
      current(state).fire(state, ended, now);
      if (merging) {
        clear(state);
      }
      setFinished(state, finishedChildren(state) == children.size());
    }

    @Override
    List<Clause> live(TriggerState state) {
      return List.of(current(state));
    }
  }

  /** Fires with its first child until its second is ready, and then one last time. */
  static final class Until extends Clause {
    Until(int index, List<Clause> children) {
      super(index, children);
    }

    @Override
    void merge(TriggerState into, List<TriggerState> from, boolean ended) {
      super.merge(into, from, ended);
      setFinished(into, finishedChildren(into) > 0);
    }

    @Override
    boolean ready(TriggerState state, boolean ended, long now) {
      return children.get(0).ready(state, ended, now) || children.get(1).ready(state, ended, now);
    }

    @Override
    void fire(TriggerState state, boolean ended, long now) {
      if (children.get(1).ready(state, ended, now)) {
        children.get(1).fire(state, ended, now);
        children.get(0).clear(state);
      } else {
        children.get(0).fire(state, ended, now);
      }
      setFinished(state, finishedChildren(state) > 0);
    }
  }

  /**
   * Repeats its early child until the window's end, fires there, and then repeats its late child if
   * it has one. The early child's finished bit says that the end has been fired for.
   */
  static final class EarlyAndLate extends Clause {
    private final Clause early;
    private final @Nullable Clause late;
    private final boolean merging;

    EarlyAndLate(int index, List<Clause> children, boolean merging) {
      super(index, children);
      this.early = children.get(0);
      this.late = children.size() > 1 ? children.get(1) : null;
      this.merging = merging;
    }

    @Override
    void add(TriggerState state, long rows, long since) {
      if (merging) {
        super.add(state, rows, since);
      } else if (!early.finished(state)) {
        early.add(state, rows, since);
      } else if (late != null) {
        late.add(state, rows, since);
      }
    }

    @Override
    void merge(TriggerState into, List<TriggerState> from, boolean ended) {
      boolean isLate = ended && early.countFinished(from) == from.size();
      if (!isLate) {
        early.merge(into, from, ended);
      }
      early.setFinished(into, isLate);
      if (late != null) {
        late.merge(into, from, ended);
        if (!isLate) {
          late.setFinished(into, false);
          late.clear(into);
        }
      }
    }

    @Override
    boolean ready(TriggerState state, boolean ended, long now) {
      if (!early.finished(state)) {
        return ended || early.ready(state, false, now);
      }
      return late != null && late.ready(state, ended, now);
    }

    @Override
    void fire(TriggerState state, boolean ended, long now) {
      boolean onTime = ended && !early.finished(state);
      Clause child = early.finished(state) ? requireNonNull(late) : early;
      if (child.ready(state, ended, now)) {
        child.fire(state, ended, now);
      }
      // As in Beam, the child starts over but its own children do not: those that fired stay done.
      child.clear(state);
      child.setFinished(state, onTime);
      if (onTime && late == null) {
        setFinished(state, true);
      } else if (onTime) {
        requireNonNull(late).clear(state);
      }
    }

    @Override
    String cause(TriggerState state, boolean ended, long now) {
      boolean isLate = early.finished(state);
      if (ended && !isLate) {
        return Leaves.WATERMARK_CAUSE;
      }
      String clause = super.cause(state, ended, now);
      return (isLate ? "late" : "early")
          + " firing: "
          + (clause.isEmpty() ? "a clause that had fired before" : clause);
    }

    @Override
    void waits(TriggerState state, long end, boolean ended, long now, List<StateRow.Wait> waits) {
      if (!early.finished(state)) {
        waits.add(new StateRow.ForWatermark(Times.instant(end)));
      }
      super.waits(state, end, ended, now, waits);
    }

    @Override
    List<Clause> live(TriggerState state) {
      return early.finished(state) ? children.subList(1, children.size()) : List.of(early);
    }

    @Override
    long earliestFiring(long since) {
      return early.children.isEmpty() ? early.earliestFiring(since) : Long.MIN_VALUE;
    }
  }
}
