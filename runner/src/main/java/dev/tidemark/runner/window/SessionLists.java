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
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.IntervalWindow;
import org.apache.beam.sdk.transforms.windowing.PaneInfo;
import org.jspecify.annotations.Nullable;

/**
 * The layout for Beam's stock sessions, which merges as each row comes. A key's entry in the table
 * is its latest session, which is where nearly every row belongs.
 */
final class SessionLists implements Layout {
  private final Grouping grouping;
  private final Fold fold;
  private final Panes panes;
  private final KeyTable<Session> latest = new KeyTable<>();
  private final AlarmQueue<Session> alarms = new AlarmQueue<>();
  private long size;

  private static final class Session extends MergingCell {
    long start;
    long end;

    /** In a key's latest session, the other one if there is just one, as is usual. */
    @Nullable Session previous;

    /** Or else all the others, by start. */
    @Nullable NavigableMap<Long, Session> earlier;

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

  SessionLists(Grouping grouping, Fold fold, Panes panes) {
    this.grouping = grouping;
    this.fold = fold;
    this.panes = panes;
  }

  @Override
  public Cell cell(Object id, int hash, Envelope window) {
    Session last = latest.get(id, hash);
    if (last == null) {
      Session first = open(id, hash, window);
      latest.add(first);
      return first;
    }
    boolean overlaps = window.start() < last.end && window.end() > last.start;
    Session previous = last.previous;
    boolean clear = last.earlier == null && (previous == null || previous.end <= window.start());
    if (overlaps && (clear || window.start() >= last.start)) {
      return stretch(last, window.start(), window.end());
    }
    if (window.start() >= last.end && previous == null && last.earlier == null) {
      Session next = open(last.id, hash, window);
      next.previous = last;
      latest.remove(last);
      latest.add(next);
      return next;
    }
    if (previous != null
        && window.end() <= last.start
        && window.start() >= previous.start
        && window.start() < previous.end) {
      return stretch(previous, window.start(), window.end());
    }
    return sortIn(last, window);
  }

  private Session sortIn(Session last, Envelope window) {
    NavigableMap<Long, Session> all = takeAll(last);
    List<Session> met = takeOverlapping(all, window);
    Session session = met.isEmpty() ? open(last.id, last.hash, window) : join(met, window);
    all.put(session.start, session);
    putBack(all);
    return session;
  }

  @Override
  public @Nullable Cell likely(Object id, int hash, Envelope window) {
    return latest.get(id, hash);
  }

  private Session open(Object id, int hash, Envelope window) {
    Session session = new Session(id, hash, window, fold.create());
    schedule(session);
    size++;
    return session;
  }

  private Session stretch(Session session, long start, long end) {
    if (start != session.start || end != session.end) {
      panes.reshape(session, start < session.start || end > session.end);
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

  /** Merges into the longest session, which most likely has the most rows. */
  private Session join(List<Session> met, Envelope window) {
    explain(met, window);
    Session into = Collections.max(met, Comparator.comparingLong(s -> s.end - s.start));
    for (Session other : met) {
      if (other != into) {
        stretch(into, other.start, other.end);
        panes.absorb(into, other);
        size--;
      }
    }
    return stretch(into, window.start(), window.end());
  }

  /** A row that only makes its session longer is no news: a merge is when it bridges two. */
  private void explain(List<Session> met, Envelope window) {
    if (met.size() < 2) {
      return;
    }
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

  /** Takes all of a key's sessions out of the table. */
  private NavigableMap<Long, Session> takeAll(Session last) {
    NavigableMap<Long, Session> all = last.earlier == null ? new TreeMap<>() : last.earlier;
    if (last.previous != null) {
      all.put(last.previous.start, last.previous);
    }
    last.previous = null;
    last.earlier = null;
    all.put(last.start, last);
    latest.remove(last);
    return all;
  }

  private void putBack(NavigableMap<Long, Session> all) {
    Session last = all.pollLastEntry().getValue();
    last.previous = all.size() == 1 ? all.firstEntry().getValue() : null;
    last.earlier = all.size() > 1 ? all : null;
    latest.add(last);
  }

  /** Sessions that only touch do not overlap. */
  private static List<Session> takeOverlapping(NavigableMap<Long, Session> all, Envelope window) {
    List<Session> met = new ArrayList<>(2);
    Map.Entry<Long, Session> entry;
    while ((entry = all.lowerEntry(window.end())) != null
        && entry.getValue().end > window.start()) {
      met.add(0, all.remove(entry.getKey()));
    }
    return met;
  }

  @Override
  public void advance(long watermark) {
    MergingCell.advance(alarms, watermark, grouping, panes, this::remove);
  }

  @Override
  public void remove(Cell cell) {
    Session last = requireNonNull(latest.get(cell.id, cell.hash));
    if (last.earlier != null) {
      NavigableMap<Long, Session> all = takeAll(last);
      all.remove(((Session) cell).start);
      putBack(all);
    } else if (last != cell) {
      last.previous = null;
    } else {
      latest.remove(last);
      if (last.previous != null) {
        latest.add(last.previous);
      }
    }
    size--;
  }

  @Override
  public Cell restore(Object id, int hash, Envelope window) {
    Session last = latest.get(id, hash);
    if (last == null) {
      return cell(id, hash, window);
    }
    NavigableMap<Long, Session> all = takeAll(last);
    Session session = open(id, hash, window);
    for (Session replaced : takeOverlapping(all, window)) {
      // A save that adds to an earlier one overlaps just that one.
      session.accumulator = replaced.accumulator;
      replaced.dead = true;
      size--;
    }
    all.put(session.start, session);
    putBack(all);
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
    return latest.sample(stride).flatMap(last -> Stream.concat(others(last), Stream.of(last)));
  }

  private static Stream<Session> others(Session last) {
    return last.earlier == null ? Stream.ofNullable(last.previous) : last.earlier.values().stream();
  }
}
