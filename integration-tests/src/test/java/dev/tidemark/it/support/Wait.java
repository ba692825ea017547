package dev.tidemark.it.support;

import java.time.Duration;
import java.util.concurrent.Callable;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.awaitility.core.ThrowingRunnable;

/** Waits on conditions, with a deadline that a busy machine meets too. */
public final class Wait {
  public static final Duration DEADLINE = Duration.ofMinutes(3);

  private Wait() {}

  public static void until(String what, Callable<Boolean> condition) {
    polling(what).until(condition);
  }

  public static void untilAsserted(String what, ThrowingRunnable assertions) {
    polling(what).untilAsserted(assertions);
  }

  private static ConditionFactory polling(String what) {
    return Awaitility.await(what)
        .atMost(DEADLINE)
        .pollInSameThread()
        .dontCatchUncaughtExceptions()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(25));
  }
}
