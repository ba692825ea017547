package dev.tidemark.bench.workload;

import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** Keeps a job running, with its windows open, after its last event, so that it can be measured. */
public final class Pause {
  private static final CountDownLatch EXHAUSTED = new CountDownLatch(Settings.cores());
  private static volatile boolean holding;
  private static @Nullable Runnable beforeFirstEvent;

  private Pause() {}

  /** Call before the job starts: its input will not end until {@link #release}. */
  public static void hold() {
    holding = true;
  }

  /** Waits until every split has handed over its last event. */
  public static void awaitLastEvent() throws InterruptedException {
    EXHAUSTED.await();
  }

  public static void release() {
    holding = false;
  }

  /** Runs an action once the engine is up, before any split reads an event. */
  static synchronized void beforeFirstEvent(Runnable action) {
    beforeFirstEvent = action;
  }

  static synchronized void feedOpened() {
    if (beforeFirstEvent != null) {
      beforeFirstEvent.run();
      beforeFirstEvent = null;
    }
  }

  static void feedExhausted() {
    EXHAUSTED.countDown();
  }

  static boolean isHolding() {
    return holding;
  }
}
