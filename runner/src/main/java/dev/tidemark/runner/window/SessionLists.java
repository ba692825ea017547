package dev.tidemark.runner.window;

import static java.util.Objects.requireNonNull;

import dev.tidemark.runner.flow.AlarmQueue;
import dev.tidemark.runner.flow.Envelope;
import dev.tidemark.runner.flow.KeyTable;
import dev.tidemark.runner.flow.Metadata;
import dev.tidemark.runner.inspect.Merge;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.IntervalWindow;
import org.apache.beam.sdk.transforms.windowing.PaneInfo;
import org.jspecify.annotations.Nullable;

/**
 * The layout for Beam's stock sessions, which merges as each row comes. A key's sessions are linked
 * in time order. Its entry in the table is the latest, which is where nearly every row belongs.
 */
final class SessionLists implements Layout {
  private static final int LONGEST_WALK = 16;
  private static final int BUCKETS_PER_GAP = 16;

  private final Grouping grouping;
  private final Fold fold;
  private final Panes panes;
  private final KeyTable<Session> latest = new KeyTable<>();
  private final AlarmQueue<Session> alarms;

  /** The sessions by start, of keys whose rows come in no order. Walking would be quadratic. */
  private final Map<Object, NavigableMap<Long, Session>> indexes = new HashMap<>();

  private long size;

  private static final class Session extends MergingCell {
    long start;
    long end;
    @Nullable Session earlier;
    @Nullable Session later;

    Session(Object id, int hash, Envelope window, @Nullable Object accumulator) {
      super(id, hash, Envelope.GLOBAL, accumulator);
      this.start = window.start();
      this.end = window.end();
    }

    @Override
    long end() {
      return end;
    }

    @Override
    Envelope window() {
      return Envelope.interval(start, end, PaneInfo.NO_FIRING, Metadata.NONE);
    }
  }

  SessionLists(Grouping grouping, Fold fold, Panes panes, long gap) {
    this.alarms = new AlarmQueue<>(gap / BUCKETS_PER_GAP);
    this.grouping = grouping;
    this.fold = fold;
    this.panes = panes;
  }

  @Override
  public Cell cell(Object id, int hash, Envelope window) {
    Session last = latest.get(id, hash);
    if (last == null || last.end <= window.start()) {
      return open(id, hash, window, last, null);
    }
    Session first = last.start <= window.start() ? last : firstEndingAfter(window.start(), last);
    if (first.start >= window.end()) {
      return open(id, hash, window, first.earlier, first);
    }
    Session second = first.later;
    boolean bridges = second != null && second.start < window.end();
    return stretch(bridges ? join(first, window) : first, window.start(), window.end());
  }

  /** The key's last session ends after {@code time}. */
  private Session firstEndingAfter(long time, Session last) {
    Session session = last;
    for (int steps = 0; session.earlier != null && session.earlier.end > time; steps++) {
      if (steps == LONGEST_WALK) {
        return lookUp(time, last);
      }
      session = session.earlier;
    }
    return session;
  }

  private Session lookUp(long time, Session last) {
    NavigableMap<Long, Session> index = indexes.computeIfAbsent(last.id, id -> new TreeMap<>());
    if (index.isEmpty()) {
      withEarlier(last).forEach(session -> index.put(session.start, session));
    }
    Map.Entry<Long, Session> floor = index.floorEntry(time);
    Session near = (floor == null ? index.firstEntry() : floor).getValue();
    return near.end > time ? near : requireNonNull(near.later);
  }

  private @Nullable NavigableMap<Long, Session> index(Session session) {
    return indexes.isEmpty() ? null : indexes.get(session.id);
  }

  @Override
  public @Nullable Cell first(int hash, Envelope window) {
    return latest.first(hash);
  }

  private Session open(
      Object id, int hash, Envelope window, @Nullable Session earlier, @Nullable Session later) {
    Session session = new Session(id, hash, window, fold.create());
    if (later == null) {
      if (earlier != null) {
        latest.remove(earlier);
      }
      latest.add(session);
    }
    link(earlier, session);
    link(session, later);
    NavigableMap<Long, Session> index = index(session);
    if (index != null) {
      index.put(session.start, session);
    }
    schedule(session);
    size++;
    return session;
  }

  private static void link(@Nullable Session earlier, @Nullable Session later) {
    if (earlier != null) {
      earlier.later = later;
    }
    if (later != null) {
      later.earlier = earlier;
    }
  }

  private Session stretch(Session session, long start, long end) {
    if (start != session.start || end != session.end) {
      panes.reshape(session, start < session.start || end > session.end);
      NavigableMap<Long, Session> index = start < session.start ? index(session) : null;
      if (index != null) {
        index.put(start, index.remove(session.start));
      }
      session.start = Math.min(start, session.start);
      session.end = Math.max(end, session.end);
      schedule(session);
    }
    return session;
  }

  private void schedule(Session session) {
    session.due = grouping.nextEvent(session.end, grouping.input);
    alarms.schedule(session);
  }

  /** Merges the sessions that a window meets into the longest, which most likely has most rows. */
  private Session join(Session first, Envelope window) {
    List<Session> met = overlapping(first, window);
    explain(met, window);
    Session into = Collections.max(met, Comparator.comparingLong(s -> s.end - s.start));
    for (Session other : met) {
      if (other != into) {
        remove(other);
        stretch(into, other.start, other.end);
        panes.absorb(into, other);
      }
    }
    return into;
  }

  /** A row that only makes its session longer is no news: a merge is when it bridges two. */
  private void explain(List<Session> met, Envelope window) {
    grouping.probe.merged.increment();
    if (grouping.probe.merges.wanted()) {
      List<BoundedWindow> from = met.stream().map(session -> session.window().window()).toList();
      IntervalWindow into = (IntervalWindow) window.window();
      for (BoundedWindow part : from) {
        into = into.span((IntervalWindow) part);
      }
      grouping.probe.merges.add(met.get(0).key(), new Merge(met.get(0).key(), from, into));
    }
  }

  /** Sessions that only touch do not overlap. */
  private static List<Session> overlapping(Session first, Envelope window) {
    List<Session> met = new ArrayList<>(2);
    for (Session next = first; next != null && next.start < window.end(); next = next.later) {
      met.add(next);
    }
    return met;
  }

  @Override
  public void advance(long watermark) {
    MergingCell.advance(alarms, watermark, grouping, panes, this::remove);
  }

  @Override
  public void remove(Cell cell) {
    Session session = (Session) cell;
    if (session.later == null) {
      latest.remove(session);
      if (session.earlier != null) {
        latest.add(session.earlier);
      }
    }
    link(session.earlier, session.later);
    // Lists may refer to it a while longer, and must not keep a chain of dead sessions alive.
    session.earlier = null;
    session.later = null;
    NavigableMap<Long, Session> index = index(session);
    if (index != null && index.remove(session.start) != null && index.isEmpty()) {
      indexes.remove(session.id);
    }
    size--;
  }

  @Override
  public Cell restore(Object id, int hash, Envelope window) {
    Session last = latest.get(id, hash);
    List<Session> replaced =
        last == null || last.end <= window.start()
            ? List.of()
            : overlapping(firstEndingAfter(window.start(), last), window);
    replaced.forEach(this::remove);
    Cell session = cell(id, hash, window);
    for (Session old : replaced) {
      // A save that adds to an earlier one overlaps just that one.
      session.accumulator = old.accumulator;
      old.dead = true;
    }
    return session;
  }

  @Override
  public long nextDue() {
    return alarms.earliest();
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public Stream<Cell> cells(int stride) {
    return latest.sample(stride).flatMap(SessionLists::withEarlier);
  }

  private static Stream<Session> withEarlier(Session last) {
    return Stream.iterate(last, Objects::nonNull, session -> session.earlier);
  }
}
