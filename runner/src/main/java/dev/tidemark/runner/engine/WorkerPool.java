package dev.tidemark.runner.engine;

import dev.tidemark.runner.flow.Threads;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs one phase at a time. The job's thread works too, and wakes others only for work that is
 * worth it, so a trickle of rows never leaves one thread. The {@link Monitor} adds threads beyond
 * the workers while tasks block.
 */
final class WorkerPool {
  static final int MOST_THREADS = 256;

  /** About what it takes to wake a thread. Less work is done alone; a shorter wait is spun. */
  private static final long WAKE_NANOS = 50_000;

  private final int workers;
  private final List<Worker> threads = new CopyOnWriteArrayList<>();
  private volatile @Nullable Phase phase;
  private volatile boolean closed;

  WorkerPool(int workers, Worker owner) {
    this.workers = workers;
    threads.add(owner);
  }

  void run(int count, IntConsumer task, Pace pace) {
    Phase running = new Phase(count, task);
    running.blocked = pace.blockedWidth > workers;
    phase = running;
    long began = System.nanoTime();
    boolean shared = pace.heavy || running.blocked;
    if (shared) {
      widen(running, Math.min(count, Math.max(workers, pace.blockedWidth)) - 1);
    }
    while (running.runNext()) {
      if (!shared && System.nanoTime() - began > WAKE_NANOS) {
        shared = true;
        widen(running, Math.min(workers - running.width.get(), running.unclaimed() - 1));
      }
    }
    await(running::done, WAKE_NANOS);
    phase = null;
    pace.heavy = System.nanoTime() - began > 4 * WAKE_NANOS;
    pace.blockedWidth = running.blocked ? running.width.get() * 3 / 4 : 0;
  }

  private static void await(BooleanSupplier condition, long spinNanos) {
    long began = System.nanoTime();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - began < spinNanos) {
        Thread.onSpinWait();
      } else {
        // An abort interrupts tasks. The flag must not turn this wait into a spin.
        Thread.interrupted();
        LockSupport.park();
      }
    }
  }

  /** Asks up to {@code more} further threads to work on a phase. */
  synchronized void widen(Phase running, int more) {
    for (int added = 0; added < more && !closed; added++) {
      int index = running.width.get();
      if (index >= Math.max(MOST_THREADS, workers)) {
        return;
      }
      running.width.incrementAndGet();
      if (index == threads.size()) {
        Worker worker = new Worker("tidemark-worker-" + index, this::help);
        worker.setContextClassLoader(threads.get(0).getContextClassLoader());
        threads.add(worker);
        worker.start();
      }
      threads.get(index).assignment.set(running);
      LockSupport.unpark(threads.get(index));
    }
  }

  private void help(Worker self) {
    long spinNanos = threads.indexOf(self) < workers ? WAKE_NANOS : 0;
    while (!closed) {
      await(() -> closed || self.assignment.get() != null, spinNanos);
      Phase assigned = self.assignment.getAndSet(null);
      while (assigned != null && assigned.runNext()) {
        // Every task is claimed by whoever comes first.
      }
    }
  }

  int workers() {
    return workers;
  }

  @Nullable Phase phase() {
    return phase;
  }

  List<Worker> threads() {
    return threads;
  }

  /** Interrupts the tasks that are running. */
  void interrupt() {
    for (Worker worker : threads) {
      synchronized (worker.assignment) {
        if (worker.lane != null && worker != Thread.currentThread()) {
          worker.interrupt();
        }
      }
    }
  }

  /** Ends every thread but the job's own. */
  void close() {
    synchronized (this) {
      closed = true;
    }
    for (Worker worker : threads.subList(1, threads.size())) {
      LockSupport.unpark(worker);
      Threads.join(worker);
    }
  }
}
