package dev.tidemark.runner.source;

import dev.tidemark.runner.flow.Records;
import dev.tidemark.runner.flow.Saved;
import dev.tidemark.runner.flow.Snapshot;
import dev.tidemark.runner.flow.Times;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Iterator;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The record ids that a source gave in the last ten minutes, so that a repeat can be left out. The
 * time for which the job was down does not count, since a restart is when sources repeat rows.
 */
final class RecordIds {
  private static final long KEPT_MILLIS = 10 * 60 * 1000;

  private final Set<Id> ids = ConcurrentHashMap.newKeySet();
  private final Deque<Id> byAge = new ConcurrentLinkedDeque<>();
  private final AtomicLong unsaved = new AtomicLong();

  /** The ids' own clock, and processing time when it last moved in this run. */
  private long now;

  private long movedAt = Times.NEVER;

  private static final class Id {
    final byte[] bytes;
    final long seen;

    Id(byte[] bytes, long seen) {
      this.bytes = bytes;
      this.seen = seen;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Id that && Arrays.equals(bytes, that.bytes);
    }

    @Override
    public int hashCode() {
      return Arrays.hashCode(bytes);
    }
  }

  /** Returns whether the id is new. All of a source's splits call it at once. */
  boolean add(byte[] bytes) {
    Id id = new Id(bytes, now);
    boolean added = ids.add(id);
    if (added) {
      byAge.add(id);
      unsaved.incrementAndGet();
    }
    return added;
  }

  void age(long processingTime) {
    moveTo(movedAt < processingTime ? now + processingTime - movedAt : now);
    movedAt = processingTime;
  }

  private void moveTo(long time) {
    now = time;
    while (!byAge.isEmpty() && byAge.getFirst().seen < now - KEPT_MILLIS) {
      ids.remove(byAge.removeFirst());
    }
  }

  void save(Snapshot snapshot) throws IOException {
    Deque<Id> toSave = new ArrayDeque<>();
    long left = unsaved.getAndSet(0);
    Iterator<Id> newestFirst = byAge.descendingIterator();
    while (newestFirst.hasNext() && (snapshot.full() || left-- > 0)) {
      toSave.addFirst(newestFirst.next());
    }
    Records out = snapshot.records();
    for (Id id : toSave) {
      out.number(id.seen);
      out.bytes(id.bytes);
      out.endRecord();
    }
    out.finish();
  }

  void load(Saved saved) throws Exception {
    saved.forEachRecord(
        in -> {
          moveTo(in.number());
          add(in.bytes());
        });
    unsaved.set(0);
  }
}
