package dev.tidemark.runner.engine;

import java.util.concurrent.locks.LockSupport;

/** What other threads ask of a running job, and what they wait for. */
final class Controls {
  private final Thread jobThread;
  private volatile boolean draining;
  private volatile boolean stopping;

  /** Counts the calls of {@link #awaitIdle}, and how many of them an idle batch has answered. */
  private volatile long asked;

  private long answered;

  Controls(Thread jobThread) {
    this.jobThread = jobThread;
  }

  void drain() {
    draining = true;
    LockSupport.unpark(jobThread);
  }

  void stop() {
    stopping = true;
    LockSupport.unpark(jobThread);
  }

  boolean draining() {
    return draining;
  }

  boolean stopping() {
    return stopping;
  }

  /** Returns the ticket to pass to {@link #wasIdle} if the batch finds nothing to do. */
  long beginBatch() {
    return asked;
  }

  synchronized void wasIdle(long ticket) {
    if (ticket > answered) {
      answered = ticket;
      notifyAll();
    }
  }

  synchronized void awaitIdle() throws InterruptedException {
    long ticket = asked + 1;
    asked = ticket;
    LockSupport.unpark(jobThread);
    while (answered < ticket) {
      wait();
    }
  }
}
