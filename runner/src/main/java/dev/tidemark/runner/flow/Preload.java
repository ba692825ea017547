package dev.tidemark.runner.flow;

import org.jspecify.annotations.Nullable;

/**
 * Pulls objects into the processor's cache ahead of their use. State is a chain of pointers, and a
 * loop that does a whole row's work waits for each link in turn. A short loop that only follows the
 * links for many rows has the processor wait for them all at once.
 */
public final class Preload {
  /** What so many rows need still fits the nearest cache when their turn comes. */
  public static final int RUN = 64;

  /** Keeps the compiler from leaving the loads out. */
  @SuppressWarnings("unused")
  private long loaded;

  /** Reads an object's header. Pass the sum of the results to {@link #keep}. */
  public static int of(@Nullable Object object) {
    return object != null && object.getClass() == Preload.class ? 1 : 0;
  }

  public void keep(long sum) {
    loaded = sum;
  }
}
