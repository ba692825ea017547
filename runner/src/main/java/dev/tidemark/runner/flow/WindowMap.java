package dev.tidemark.runner.flow;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Something for each window or slice. Rows come in runs of few windows, so nearly every look-up is
 * answered by a small cache with no hashing of the window.
 */
public final class WindowMap<E extends WindowMap.Entry> {
  private static final int CACHE_BITS = 10;

  private final Map<Object, E> entries = new LinkedHashMap<>();
  private final @Nullable Entry[] cache = new Entry[1 << CACHE_BITS];

  /** What is kept for one window or slice. */
  public static class Entry {
    public final Envelope window;

    protected Entry(Envelope window) {
      this.window = window;
    }
  }

  @SuppressWarnings("unchecked")
  public @Nullable E get(Envelope window) {
    int slot = slot(window);
    Entry entry = cache[slot];
    if (entry == null || !entry.window.sameWindows(window)) {
      entry = entries.get(key(window));
      cache[slot] = entry;
    }
    return (E) entry;
  }

  public E add(E entry) {
    entries.put(key(entry.window), entry);
    return entry;
  }

  public void remove(E entry) {
    entries.remove(key(entry.window));
    cache[slot(entry.window)] = null;
  }

  /** The entries, oldest first. */
  public Collection<E> values() {
    return entries.values();
  }

  private static int slot(Envelope window) {
    long time = window.single() ? window.end() : window.start();
    return (int) ((time * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - CACHE_BITS));
  }

  private static Object key(Envelope window) {
    return window.single() ? window.window() : Long.valueOf(window.start());
  }
}
