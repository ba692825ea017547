package dev.tidemark.bench.workload;

import java.util.concurrent.atomic.LongAdder;

/**
 * The sink of every job: a count and a checksum of the result rows, whatever their order. A row
 * that is missing, doubled or changed in any field changes the digest. It is static because the
 * engines copy their functions, and each job has a process to itself.
 */
public final class Digest {
  /** The digest of no rows. */
  public static final String EMPTY = "0:0";

  private static final LongAdder ROWS = new LongAdder();
  private static final LongAdder CHECKSUM = new LongAdder();

  private Digest() {}

  /** Adds a row. The key's {@code hashCode} must be the same in every process. */
  public static void add(Object key, long windowEnd, long value) {
    ROWS.increment();
    CHECKSUM.add(Hashing.mix(Hashing.mix(Hashing.mix(key.hashCode()) + windowEnd) + value));
    Delays.record(windowEnd);
  }

  /** Returns the digest of the rows so far, and starts again. */
  public static String take() {
    return ROWS.sumThenReset() + ":" + Long.toHexString(CHECKSUM.sumThenReset());
  }
}
