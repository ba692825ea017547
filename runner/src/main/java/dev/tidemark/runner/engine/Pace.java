package dev.tidemark.runner.engine;

/** What one kind of phase was like last time, which is the best guess at the next. */
final class Pace {
  /** Whether its tasks took long enough to be worth waking other threads for. */
  boolean heavy = true;

  /** How many threads it needed because its tasks blocked, or 0. */
  int blockedWidth;
}
