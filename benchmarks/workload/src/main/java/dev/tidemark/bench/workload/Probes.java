package dev.tidemark.bench.workload;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;

/** What is measured from inside a job's process, in the same way on every engine. */
final class Probes {
  /** Long enough for an engine to take in the events that are still on their way. */
  private static final long SETTLE_MILLIS = 1500;

  private static final int HEAP_SAMPLES = 60;

  private Probes() {}

  /** Starts a probe. What it returns gives the figure, once the job has ended. */
  static Callable<Double> start(Settings settings) {
    return switch (settings.text("probe")) {
      case "running" -> runningTime();
      case "delay" -> delay(Events.of(settings));
      case "heap" -> heapPerRow(Events.of(settings));
      case "idle" -> idleLoad(settings.number("idleMillis"));
      case "growth" -> heapGrowth(Events.of(settings));
      default -> throw settings.unknown("probe");
    };
  }

  /** Seconds from the first event to the end of the job, which leaves start-up out. */
  private static Callable<Double> runningTime() {
    AtomicLong start = new AtomicLong();
    Pause.beforeFirstEvent(() -> start.set(System.nanoTime()));
    return () -> (System.nanoTime() - start.get()) / 1e9;
  }

  private static Callable<Double> delay(Events events) {
    Delays delays = Delays.start(events);
    return () -> delays.percentileMillis(99);
  }

  /** Bytes that the live heap gains for each key, with every key in one open window. */
  private static Callable<Double> heapPerRow(Events events) {
    AtomicLong empty = new AtomicLong();
    Pause.beforeFirstEvent(() -> empty.set(liveHeap()));
    return whilePaused(() -> (liveHeap() - empty.get()) / (double) events.keys());
  }

  /** The whole process's share of one core, in percent, while no event comes. */
  private static Callable<Double> idleLoad(long millis) {
    return whilePaused(
        () -> {
          Duration before = processorTime();
          Thread.sleep(millis);
          return 100.0 * processorTime().minus(before).toMillis() / millis;
        });
  }

  /** The greatest live heap in the last third of a paced run, over that in the first third. */
  private static Callable<Double> heapGrowth(Events events) {
    long millis = events.due(events.count()) - Events.START;
    return inBackground(
        () -> {
          List<Long> samples = new ArrayList<>();
          while (samples.size() < HEAP_SAMPLES) {
            Thread.sleep(millis / (HEAP_SAMPLES + 3));
            samples.add(liveHeap());
          }
          System.err.println("Live heap in bytes: " + samples);
          long first = Collections.max(samples.subList(0, HEAP_SAMPLES / 3));
          long last = Collections.max(samples.subList(HEAP_SAMPLES * 2 / 3, HEAP_SAMPLES));
          return last / (double) first;
        });
  }

  private static Callable<Double> whilePaused(Callable<Double> measurement) {
    Pause.hold();
    return inBackground(
        () -> {
          try {
            Pause.awaitLastEvent();
            Thread.sleep(SETTLE_MILLIS);
            return measurement.call();
          } finally {
            Pause.release();
          }
        });
  }

  private static Callable<Double> inBackground(Callable<Double> measurement) {
    FutureTask<Double> task = new FutureTask<>(measurement);
    new Thread(task, "probe").start();
    return task::get;
  }

  /** What the collector found alive, which leaves out what a running job has allocated since. */
  private static long liveHeap() {
    System.gc();
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getType() == MemoryType.HEAP)
        .mapToLong(pool -> pool.getCollectionUsage().getUsed())
        .sum();
  }

  private static Duration processorTime() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
  }
}
