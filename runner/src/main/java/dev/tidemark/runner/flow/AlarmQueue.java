package dev.tidemark.runner.flow;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Alarms, earliest first. Putting an alarm off or switching it off costs nothing: it keeps its old
 * place, and is sorted anew or thrown out when that place comes up. A session that grows with every
 * row, or a timer that every row sets again, so touches the queue once a firing, not once a row.
 *
 * <p>The busier a job, the more alarms share each millisecond, so only their buckets are sorted.
 */
public final class AlarmQueue<A extends Alarm> {
  private static final int SMALL = 16;
  private static final int MOST_CACHED = 1 << 13;

  private final PriorityQueue<Bucket> buckets = new PriorityQueue<>();
  private final Preload preload = new Preload();

  /** Recent buckets by time. A miss only gives that time a second bucket. */
  private @Nullable Bucket[] recent = new Bucket[SMALL];

  private final long coarse;
  private long places;
  private long rebuildAt = SMALL;

  private static final class Bucket implements Comparable<Bucket> {
    final long time;
    @Nullable Alarm[] alarms = new Alarm[2];
    int head;
    int tail;

    Bucket(long time) {
      this.time = time;
    }

    Stream<Alarm> live() {
      return Arrays.stream(alarms, head, tail)
          .filter(alarm -> alarm != null && alarm.queuedAt() == time);
    }

    @Override
    public int compareTo(Bucket other) {
      return Long.compare(time, other.time);
    }
  }

  public AlarmQueue() {
    this(1);
  }

  /**
   * A queue whose alarms wait in a few large buckets, each about {@code grain} long, until their
   * bucket comes up. That suits alarms that are mostly put off by much more.
   */
  public AlarmQueue(long grain) {
    coarse = -Long.highestOneBit(Math.max(1, grain));
  }

  /** Call when an alarm is switched on or may have moved to an earlier time. */
  public void schedule(A alarm) {
    long due = alarm.due();
    if (due < alarm.queuedAt()) {
      if (places >= rebuildAt) {
        rebuild();
      }
      if (due < alarm.queuedAt()) {
        place(alarm, due & coarse);
      }
    }
  }

  private void place(Alarm alarm, long time) {
    Bucket bucket = recent[slot(time)];
    if (bucket == null || bucket.time != time || bucket.head > 0) {
      bucket = newBucket(time);
    } else if (bucket.tail == bucket.alarms.length) {
      bucket.alarms = Arrays.copyOf(bucket.alarms, bucket.tail * 4);
    }
    bucket.alarms[bucket.tail++] = alarm;
    alarm.queuedAt(time);
    places++;
  }

  private Bucket newBucket(long time) {
    if (buckets.size() > recent.length / 4 && recent.length < MOST_CACHED) {
      recent = new Bucket[recent.length * 2];
    }
    Bucket bucket = new Bucket(time);
    buckets.add(bucket);
    recent[slot(time)] = bucket;
    return bucket;
  }

  private int slot(long time) {
    return (int) ((time * 0x9E3779B97F4A7C15L) >>> 40) & (recent.length - 1);
  }

  /** No alarm is due before this time. */
  public long earliest() {
    Bucket first = buckets.peek();
    return first == null ? Times.NEVER : first.time;
  }

  /** Removes and returns the earliest alarm that is due at {@code clock}. */
  @SuppressWarnings("unchecked")
  public @Nullable A poll(long clock) {
    for (Bucket first; (first = buckets.peek()) != null && first.time <= clock; ) {
      A alarm = (A) takeFrom(first);
      if (alarm.queuedAt() == first.time) {
        alarm.queuedAt(Times.NEVER);
        long due = alarm.due();
        if (due <= first.time) {
          return alarm;
        } else if (due != Times.NEVER) {
          place(alarm, (due & coarse) > first.time ? due & coarse : due);
        }
      }
    }
    return null;
  }

  private Alarm takeFrom(Bucket first) {
    if (first.head % SMALL == 0) {
      long loaded = 0;
      for (int i = first.head; i < Math.min(first.head + SMALL, first.tail); i++) {
        loaded += Preload.of(first.alarms[i]);
      }
      preload.keep(loaded);
    }
    Alarm alarm = requireNonNull(first.alarms[first.head]);
    first.alarms[first.head++] = null;
    if (first.head == first.tail) {
      buckets.remove();
    }
    places--;
    return alarm;
  }

  /** Throws out dead places, so that alarms that are switched off do not pile up. */
  private void rebuild() {
    List<Alarm> live = new ArrayList<>();
    for (Bucket bucket : buckets) {
      bucket.live().forEach(live::add);
    }
    buckets.clear();
    Arrays.fill(recent, null);
    places = 0;
    live.forEach(alarm -> alarm.queuedAt(Times.NEVER));
    for (Alarm alarm : live) {
      if (alarm.due() < alarm.queuedAt()) {
        place(alarm, alarm.due() & coarse);
      }
    }
    rebuildAt = Math.max(SMALL, 2 * places);
  }
}
