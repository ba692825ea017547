package dev.tidemark.runner.flow;

import static java.util.Objects.requireNonNull;

import java.util.TreeMap;

/** The times at which things hold a watermark, counted so that many can share one. */
public final class Holds {
  private final TreeMap<Long, int[]> counts = new TreeMap<>();

  /** Moves one hold. Either time may be {@link Times#NEVER}, for no hold. */
  public void move(long from, long to) {
    if (from == to) {
      return;
    }
    if (to != Times.NEVER) {
      counts.computeIfAbsent(to, time -> new int[1])[0]++;
    }
    if (from != Times.NEVER && --requireNonNull(counts.get(from))[0] == 0) {
      counts.remove(from);
    }
  }

  public long earliest() {
    return counts.isEmpty() ? Times.NEVER : counts.firstKey();
  }
}
