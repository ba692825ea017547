package dev.tidemark.runner.flow;

import static java.util.Objects.requireNonNull;

import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * A hash table whose entries are the state itself. A row's hash is worked out once, before the
 * shuffle, and an entry moves from one table to another with no allocation.
 */
public final class KeyTable<E extends Keyed> implements Iterable<E> {
  private @Nullable Keyed[] buckets;
  private int size;

  public KeyTable() {
    this(0);
  }

  public KeyTable(int expected) {
    buckets = new Keyed[Integer.highestOneBit(Math.max(1, expected)) * 4];
  }

  public int size() {
    return size;
  }

  public @Nullable E get(Object id, int hash) {
    return get(id, hash, Keys.family(id));
  }

  /** With the id's {@link Keys#family family} given, a look-up may not need to fetch the id. */
  @SuppressWarnings("unchecked")
  public @Nullable E get(Object id, int hash, byte family) {
    Keyed entry = buckets[hash & (buckets.length - 1)];
    while (entry != null && (entry.hash != hash || !same(entry, id, family))) {
      entry = entry.next;
    }
    return (E) entry;
  }

  /** The entry that a look-up of this hash sees first. It is not read. See {@link Preload}. */
  @SuppressWarnings("unchecked")
  public @Nullable E first(int hash) {
    return (E) buckets[hash & (buckets.length - 1)];
  }

  private static boolean same(Keyed entry, Object id, byte family) {
    return (family != Keys.NO_FAMILY && family == entry.family) || id.equals(entry.id);
  }

  /** Adds an entry whose key is not in the table. */
  public void add(E entry) {
    if (++size > buckets.length / 2) {
      @Nullable Keyed[] old = buckets;
      buckets = new Keyed[old.length * 2];
      for (Keyed head : old) {
        for (Keyed moved = head, after; moved != null; moved = after) {
          after = moved.next;
          link(moved);
        }
      }
    }
    link(entry);
  }

  private void link(Keyed entry) {
    int bucket = entry.hash & (buckets.length - 1);
    entry.next = buckets[bucket];
    buckets[bucket] = entry;
  }

  /** Removes an entry that is in the table. */
  public void remove(E entry) {
    int bucket = entry.hash & (buckets.length - 1);
    Keyed before = requireNonNull(buckets[bucket]);
    if (before == entry) {
      buckets[bucket] = entry.next;
    } else {
      while (before.next != entry) {
        before = requireNonNull(before.next);
      }
      before.next = entry.next;
    }
    entry.next = null;
    size--;
  }

  /** The entry last returned may be removed, or added to another table, while iterating. */
  @Override
  public Iterator<E> iterator() {
    return iterator(1);
  }

  /**
   * The entries of about one key in {@code stride}, a power of two, at that part of the cost. Every
   * table picks the same keys.
   */
  public Stream<E> sample(int stride) {
    Iterable<E> entries = () -> iterator(stride);
    return StreamSupport.stream(entries.spliterator(), false)
        .filter(entry -> (entry.hash & (stride - 1)) == 0);
  }

  private Iterator<E> iterator(int stride) {
    @Nullable Keyed[] heads = buckets;
    return new Iterator<>() {
      private int bucket;
      private @Nullable Keyed ahead;

      @Override
      public boolean hasNext() {
        while (ahead == null && bucket < heads.length) {
          ahead = heads[bucket];
          bucket += stride;
        }
        return ahead != null;
      }

      @Override
      @SuppressWarnings("unchecked")
      public E next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        Keyed entry = requireNonNull(ahead);
        ahead = entry.next;
        return (E) entry;
      }
    };
  }
}
