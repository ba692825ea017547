package dev.tidemark.dashboard;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.TimeUnit;

/**
 * How often the job may stop to be looked at: twice a second, or less often if that would take more
 * than a fiftieth of its time. Small batches may come in a burst, so that an example can be stepped
 * through one batch at a time.
 */
final class Pace {
  static final long INTERVAL = TimeUnit.MILLISECONDS.toNanos(500);
  static final int BURST = 50;
  private static final int WORK_PER_LOOK = 50;

  /** The time by which every look so far would have been due at the steady pace. */
  private long paidUntil;

  private long nextLarge;
  private long lastCost;

  Pace(long now) {
    paidUntil = now;
    nextLarge = now;
  }

  boolean allows(long now, boolean small) {
    return paidUntil - now < BURST * INTERVAL - INTERVAL / 2 && (small || now - nextLarge >= 0);
  }

  /** Runs a task, and returns the processor time that it took: a busy machine is not its cost. */
  static long costOf(Runnable task) {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadCpuTime();
    task.run();
    return threads.getCurrentThreadCpuTime() - before;
  }

  void looked(long from, long cost) {
    // One slow look is class loading; two are the price.
    long gap = Math.max(INTERVAL, WORK_PER_LOOK * Math.min(lastCost, cost));
    lastCost = cost;
    paidUntil = from + Math.max(0, paidUntil - from) + gap;
    nextLarge = from + gap;
  }
}
