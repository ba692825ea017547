package dev.tidemark.runner.flow;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * The entries that changed since the last checkpoint, so that the next one costs what changed and
 * not what there is. Entries that no longer need saving are thrown out as the log grows.
 */
public final class ChangeLog<E> {
  private static final int SMALL = 1024;

  private final Predicate<E> needless;
  private List<E> entries = new ArrayList<>();
  private int pruneAt = SMALL;

  public ChangeLog(Predicate<E> needless) {
    this.needless = needless;
  }

  /** The caller keeps a flag in each entry, and adds it only once. */
  public void add(E entry) {
    if (entries.size() >= pruneAt) {
      entries.removeIf(needless);
      pruneAt = Math.max(SMALL, entries.size() * 2);
    }
    entries.add(entry);
  }

  public List<E> take() {
    List<E> taken = entries;
    taken.removeIf(needless);
    entries = new ArrayList<>();
    return taken;
  }
}
