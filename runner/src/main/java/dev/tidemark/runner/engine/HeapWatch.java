package dev.tidemark.runner.engine;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Stops a job whose state no longer fits, before the collector takes all its time. */
final class HeapWatch {
  private static final double WORTH_A_LOOK = 0.6;
  private static final double FULL = 0.92;

  /** State is blamed only if, at this size for an entry, it would fill a tenth of the heap. */
  private static final long ENTRY_BYTES = 100;

  private final List<StageRunner> stages;
  private final Runtime runtime = Runtime.getRuntime();

  HeapWatch(List<StageRunner> stages) {
    this.stages = stages;
  }

  /** Call between batches. */
  void check() {
    long limit = runtime.maxMemory();
    if (runtime.totalMemory() - runtime.freeMemory() < WORTH_A_LOOK * limit
        || largest().operator().stateSize() * ENTRY_BYTES < limit / 10
        || !oldGenerationFull()) {
      return;
    }
    System.gc();
    if (oldGenerationFull()) {
      throw explain(null);
    }
  }

  /** Whether its last collection left the pool for long-lived objects nearly full. */
  private boolean oldGenerationFull() {
    for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
      // Of the heap's pools, only that one supports a usage threshold.
      if (pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported()) {
        MemoryUsage usage = pool.getCollectionUsage();
        return usage != null && usage.getUsed() > FULL * usage.getMax();
      }
    }
    return false;
  }

  private StageRunner largest() {
    return Collections.max(stages, Comparator.comparingLong(stage -> stage.operator().stateSize()));
  }

  /** Says which step has the most state. */
  HeapFullException explain(@Nullable Throwable cause) {
    StageRunner stage = largest();
    String next =
        stage.job().settings().checkpoints()
            ? "Run the job again with a larger heap (-Xmx), and it resumes from its last checkpoint."
            : "Run the job with a larger heap (-Xmx).";
    return new HeapFullException(
        String.format(
            Locale.ROOT,
            "The heap of %d MB is full. Step '%s' has the most state: %,d rows. %s",
            runtime.maxMemory() >> 20,
            stage.step().name(),
            stage.operator().stateSize(),
            next),
        cause);
  }
}
