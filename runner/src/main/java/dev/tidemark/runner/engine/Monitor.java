package dev.tidemark.runner.engine;

import dev.tidemark.runner.flow.JobContext;
import dev.tidemark.runner.flow.Lane;
import dev.tidemark.runner.flow.Threads;
import dev.tidemark.runner.plan.Step;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.locks.LockSupport;

/**
 * Looks at the workers a hundred times a second. It keeps the coarse clock that budgets are read
 * from, samples which steps take the time, and adds threads when tasks wait behind blocked ones.
 */
final class Monitor {
  private static final long TICK_NANOS = TimeUnit.MILLISECONDS.toNanos(10);
  private static final long DOZING_TICK_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

  /**
   * A thread that reads a file is in native code now and then; one that waits on a socket stays.
   */
  private static final int TICKS_TO_CALL_BLOCKED = 4;

  /** Telling native code needs the JVM's management classes, which a short job is spared. */
  private static final long QUIET_START_MILLIS = 300;

  private final JobContext job;
  private final WorkerPool pool;
  private final AtomicLongArray busyNanos;
  private final Thread thread = new Thread(this::watch, "tidemark-monitor");
  private final long began = System.nanoTime();
  private volatile boolean dozing;
  private volatile boolean closed;

  Monitor(JobContext job, WorkerPool pool) {
    this.job = job;
    this.pool = pool;
    this.busyNanos = new AtomicLongArray(job.probes().size());
  }

  void start() {
    thread.setDaemon(true);
    thread.start();
  }

  /** While the job takes long naps there is little to see. */
  void doze(boolean wanted) {
    if (dozing != wanted) {
      dozing = wanted;
      LockSupport.unpark(thread);
    }
  }

  synchronized void setClock() {
    long millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began);
    job.uptime = job.aborted ? Long.MAX_VALUE : millis;
  }

  private void watch() {
    long last = System.nanoTime();
    while (!closed) {
      LockSupport.parkNanos(dozing ? DOZING_TICK_NANOS : TICK_NANOS);
      setClock();
      long now = System.nanoTime();
      Phase phase = pool.phase();
      try {
        if (phase != null) {
          look(phase, now - last);
        }
      } catch (OutOfMemoryError e) {
        // The job's thread meets the same error and reports it. The clock must go on until then.
      }
      last = now;
    }
  }

  private void look(Phase phase, long elapsedNanos) {
    boolean tasksWait = phase.unclaimed() > 0;
    int blocked = 0;
    for (Worker worker : pool.threads()) {
      Lane lane = worker.lane;
      int step = lane == null ? -1 : lane.current();
      if (step >= 0) {
        busyNanos.addAndGet(step, elapsedNanos);
        blocked += tasksWait && isBlocked(worker) ? 1 : 0;
      }
    }
    int missing = pool.workers() - (phase.width.get() - blocked);
    if (tasksWait && missing > 0) {
      phase.blocked |= blocked > 0;
      pool.widen(phase, Math.min(phase.unclaimed(), Math.max(missing, blocked / 2)));
    }
  }

  private boolean isBlocked(Worker worker) {
    Thread.State state = worker.getState();
    if (state == Thread.State.WAITING || state == Thread.State.TIMED_WAITING) {
      return true;
    }
    ThreadInfo info =
        job.uptime < QUIET_START_MILLIS
            ? null
            : ManagementFactory.getThreadMXBean().getThreadInfo(worker.getId());
    worker.ticksInNative = info != null && info.isInNative() ? worker.ticksInNative + 1 : 0;
    return worker.ticksInNative >= TICKS_TO_CALL_BLOCKED;
  }

  long busyMillis(Step step) {
    return TimeUnit.NANOSECONDS.toMillis(busyNanos.get(step.id()));
  }

  void close() {
    closed = true;
    LockSupport.unpark(thread);
    Threads.join(thread);
  }
}
