package dev.tidemark.runner.flow;

import static java.util.Objects.requireNonNull;

import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Alarms, earliest first. Putting an alarm off or switching it off costs nothing: it keeps its old
 * place, and is sorted anew or thrown out when that place comes up. A session that grows with every
 * row, or a timer that every row sets again, so touches the heap once a firing, not once a row.
 */
public final class AlarmQueue<A extends Alarm> {
  private static final int CHILDREN = 4;
  private static final int SMALL = 16;

  private long[] times = new long[SMALL];
  private @Nullable Alarm[] alarms = new Alarm[SMALL];
  private int size;

  /** Call when an alarm is switched on or may have moved to an earlier time. */
  public void schedule(A alarm) {
    long due = alarm.due();
    if (due < alarm.queuedAt()) {
      if (size == times.length) {
        rebuild();
      }
      alarm.queuedAt(due);
      push(due, alarm);
    }
  }

  /** No alarm is due before this time. */
  public long earliest() {
    return size == 0 ? Times.NEVER : times[0];
  }

  /** Removes and returns the earliest alarm that is due at {@code clock}. */
  @SuppressWarnings("unchecked")
  public @Nullable A poll(long clock) {
    while (size > 0 && times[0] <= clock) {
      long time = times[0];
      A alarm = (A) requireNonNull(alarms[0]);
      removeFirst();
      if (alarm.queuedAt() == time) {
        alarm.queuedAt(Times.NEVER);
        if (alarm.due() <= time) {
          return alarm;
        }
        schedule(alarm);
      }
    }
    return null;
  }

  /** The alarms that are on, roughly earliest first. */
  @SuppressWarnings("unchecked")
  public Stream<A> stream() {
    return IntStream.range(0, size).filter(this::isLive).mapToObj(i -> (A) alarms[i]).distinct();
  }

  private boolean isLive(int i) {
    Alarm alarm = requireNonNull(alarms[i]);
    return alarm.queuedAt() == times[i] && alarm.due() != Times.NEVER;
  }

  /** Throws out dead places, and leaves as much room again as the live ones take. */
  private void rebuild() {
    int live = 0;
    for (int i = 0; i < size; i++) {
      Alarm alarm = requireNonNull(alarms[i]);
      if (isLive(i)) {
        times[live] = times[i];
        alarms[live++] = alarm;
      } else if (alarm.queuedAt() == times[i]) {
        alarm.queuedAt(Times.NEVER);
      }
    }
    long[] oldTimes = times;
    @Nullable Alarm[] oldAlarms = alarms;
    times = new long[Math.max(SMALL, live * 2)];
    alarms = new Alarm[times.length];
    size = 0;
    for (int i = 0; i < live; i++) {
      push(oldTimes[i], oldAlarms[i]);
    }
  }

  private void push(long time, @Nullable Alarm alarm) {
    int at = size++;
    while (at > 0 && times[(at - 1) / CHILDREN] > time) {
      at = moveTo(at, (at - 1) / CHILDREN);
    }
    times[at] = time;
    alarms[at] = alarm;
  }

  private void removeFirst() {
    int last = --size;
    int at = 0;
    for (int first = 1; first < last; first = at * CHILDREN + 1) {
      int least = first;
      for (int child = first + 1; child < Math.min(first + CHILDREN, last); child++) {
        least = times[child] < times[least] ? child : least;
      }
      if (times[least] >= times[last]) {
        break;
      }
      at = moveTo(at, least);
    }
    moveTo(at, last);
    alarms[last] = null;
  }

  /** Fills {@code hole} from {@code from}, which is the hole afterwards. */
  private int moveTo(int hole, int from) {
    times[hole] = times[from];
    alarms[hole] = alarms[from];
    return from;
  }
}
