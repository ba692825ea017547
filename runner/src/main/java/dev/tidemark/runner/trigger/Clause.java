package dev.tidemark.runner.trigger;

import dev.tidemark.runner.flow.Times;
import dev.tidemark.runner.inspect.StateRow;
import java.util.List;
import java.util.stream.Collectors;

/**
 * One node of a trigger. The defaults pass each event on to the children. {@code ended} says
 * whether the watermark has passed the window's end, and {@code now} is processing time.
 */
abstract class Clause {
  final int index;
  final List<Clause> children;

  Clause(int index, List<Clause> children) {
    this.index = index;
    this.children = children;
  }

  /** Notes {@code rows} new rows, the first of which arrived at {@code since}. */
  void add(TriggerState state, long rows, long since) {
    for (Clause child : children) {
      child.add(state, rows, since);
    }
  }

  /** Works out the state of a merged window from those of the windows that it came from. */
  void merge(TriggerState into, List<TriggerState> from, boolean ended) {
    for (Clause child : children) {
      child.merge(into, from, ended);
    }
  }

  abstract boolean ready(TriggerState state, boolean ended, long now);

  abstract void fire(TriggerState state, boolean ended, long now);

  /** The words for why a clause that is ready fires. */
  String cause(TriggerState state, boolean ended, long now) {
    return live(state).stream()
        .filter(child -> child.ready(state, ended, now))
        .map(child -> child.cause(state, ended, now))
        .collect(Collectors.joining(" and "));
  }

  /** Lists the events that would move the clause on. */
  void waits(TriggerState state, long end, boolean ended, long now, List<StateRow.Wait> waits) {
    for (Clause child : live(state)) {
      child.waits(state, end, ended, now, waits);
    }
  }

  /** The children that count at present. */
  List<Clause> live(TriggerState state) {
    return children.stream().filter(child -> !child.finished(state)).toList();
  }

  /** The first processing time after {@code now} at which the clause may become ready. */
  long alarm(TriggerState state, long now) {
    long alarm = Times.NEVER;
    for (Clause child : children) {
      alarm = Math.min(alarm, child.alarm(state, now));
    }
    return alarm;
  }

  /** The first processing time at which rows of {@code since} may fire a window before its end. */
  long earliestFiring(long since) {
    long earliest = Times.NEVER;
    for (Clause child : children) {
      earliest = Math.min(earliest, child.earliestFiring(since));
    }
    return earliest;
  }

  /** Forgets rows and times, but not what has finished. */
  void clear(TriggerState state) {
    for (Clause child : children) {
      child.clear(state);
    }
  }

  final void restart(TriggerState state) {
    clear(state);
    unfinish(state);
  }

  private void unfinish(TriggerState state) {
    setFinished(state, false);
    for (Clause child : children) {
      child.unfinish(state);
    }
  }

  final boolean finished(TriggerState state) {
    return (state.finished >>> index & 1) != 0;
  }

  final void setFinished(TriggerState state, boolean finished) {
    state.finished = finished ? state.finished | 1L << index : state.finished & ~(1L << index);
  }

  final int countFinished(List<TriggerState> states) {
    int count = 0;
    for (TriggerState state : states) {
      count += finished(state) ? 1 : 0;
    }
    return count;
  }

  final int finishedChildren(TriggerState state) {
    int count = 0;
    for (Clause child : children) {
      count += child.finished(state) ? 1 : 0;
    }
    return count;
  }
}
