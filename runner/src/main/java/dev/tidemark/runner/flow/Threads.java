package dev.tidemark.runner.flow;

/** Waiting for threads. */
public final class Threads {
  private Threads() {}

  /** Waits for a thread to end, whatever interrupts come meanwhile. */
  public static void join(Thread thread) {
    boolean interrupted = false;
    while (thread.isAlive()) {
      try {
        thread.join();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
