package dev.tidemark.io.source;

import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/** Logs the first few warnings of one kind, then one every ten seconds. */
final class Warnings {
  private static final int ALWAYS_SHOWN = 5;
  private static final long INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(10);

  private long shown;
  private long passedOver;
  private long lastNanos;

  static void log(String message) {
    LoggerFactory.getLogger(Warnings.class.getPackageName()).warn("{}", message);
  }

  void warn(Supplier<String> message) {
    long now = System.nanoTime();
    if (shown >= ALWAYS_SHOWN && now - lastNanos < INTERVAL_NANOS) {
      passedOver++;
      return;
    }
    log(message.get() + (passedOver == 0 ? "" : " (and " + passedOver + " more like it)"));
    shown++;
    passedOver = 0;
    lastNanos = now;
  }
}
