package dev.tidemark.bench.workload;

/** Random-looking numbers that depend on their input alone. */
public final class Hashing {
  private Hashing() {}

  /** SplitMix64's output for a position in its sequence. */
  public static long mix(long position) {
    long bits = (position + 1) * 0x9E3779B97F4A7C15L;
    bits = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
    bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
    return bits ^ (bits >>> 31);
  }
}
