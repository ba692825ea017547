package dev.tidemark.runner.engine;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * How an idle job waits. Sources cannot say when they have rows, so it polls, and waking is all
 * that an idle job costs. So the longer the silence, the longer the nap.
 */
final class Naps {
  private static final long SHORTEST = 50_000;

  /** Naps double up to this length. From there on they are a small part of the silence so far. */
  private static final long BRIEF = TimeUnit.MILLISECONDS.toNanos(10);

  private static final int PARTS_OF_SILENCE = 32;
  private static final long LONGEST = TimeUnit.MILLISECONDS.toNanos(100);

  private final Monitor monitor;
  private long silence;

  Naps(Monitor monitor) {
    this.monitor = monitor;
  }

  static long after(long silence) {
    return Math.max(
        Math.min(BRIEF, silence + SHORTEST), Math.min(LONGEST, silence / PARTS_OF_SILENCE));
  }

  void take() {
    long nanos = after(silence);
    silence += nanos;
    monitor.doze(nanos > BRIEF);
    LockSupport.parkNanos(nanos);
    monitor.setClock();
  }

  /** Says that the job has had work. */
  void reset() {
    silence = 0;
    monitor.doze(false);
  }
}
