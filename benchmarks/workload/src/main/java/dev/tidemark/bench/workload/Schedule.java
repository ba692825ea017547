package dev.tidemark.bench.workload;

/**
 * The wall clock of a paced stream, read as event time. It starts when it is first read and never
 * waits for the engine, so an engine that falls behind is charged for the whole delay.
 */
final class Schedule {
  private static final long ORIGIN = System.nanoTime();

  private Schedule() {}

  static long nowMillis() {
    return Events.START + (System.nanoTime() - ORIGIN) / 1_000_000;
  }

  /** How long ago an event time was due. */
  static long microsSince(long eventTime) {
    return (System.nanoTime() - ORIGIN) / 1000 - (eventTime - Events.START) * 1000;
  }
}
