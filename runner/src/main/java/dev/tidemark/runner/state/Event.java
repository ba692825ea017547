package dev.tidemark.runner.state;

import dev.tidemark.runner.flow.Alarm;
import dev.tidemark.runner.flow.Times;

/**
 * Something that a stateful step does when a clock gets there. At one time, sorted rows come before
 * timers, and those before the window's expiry.
 */
abstract class Event implements Alarm {
  static final int ROWS = 0;
  static final int TIMER = 1;
  static final int EXPIRY = 2;
  private static final int RANKS = 4;

  private long queuedAt = Times.NEVER;

  /**
   * The place in a queue of an event of this rank that is due once its clock is at {@code time}.
   */
  static long order(long time, int rank) {
    return time * RANKS + rank;
  }

  /** The last place in a queue that is due with its clock at {@code time}. */
  static long upTo(long time) {
    return order(time, RANKS - 1);
  }

  abstract void happen(StateGroup group);

  @Override
  public final long queuedAt() {
    return queuedAt;
  }

  @Override
  public final void queuedAt(long time) {
    queuedAt = time;
  }
}
