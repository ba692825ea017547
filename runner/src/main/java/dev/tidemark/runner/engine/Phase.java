package dev.tidemark.runner.engine;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;

/** Tasks that workers share out among themselves, and that the job waits for together. */
final class Phase {
  final int count;
  private final IntConsumer task;
  private final AtomicInteger claimed = new AtomicInteger();
  private final AtomicInteger finished = new AtomicInteger();
  private final Thread owner = Thread.currentThread();

  /** How many threads have been asked to work on it, its owner included. */
  final AtomicInteger width = new AtomicInteger(1);

  /** Whether threads were added because others were blocked. */
  volatile boolean blocked;

  Phase(int count, IntConsumer task) {
    this.count = count;
    this.task = task;
  }

  int unclaimed() {
    return Math.max(0, count - claimed.get());
  }

  boolean done() {
    return finished.get() == count;
  }

  /** Runs the next task, and returns false if there was none. A task does not throw. */
  boolean runNext() {
    int index = claimed.getAndIncrement();
    if (index >= count) {
      return false;
    }
    try {
      task.accept(index);
    } finally {
      if (finished.incrementAndGet() == count && Thread.currentThread() != owner) {
        LockSupport.unpark(owner);
      }
    }
    return true;
  }
}
