package dev.tidemark.bench.workload;

/** How a job tells the harness what it found: lines of {@code bench NAME VALUE} on its output. */
public final class Report {
  public static final String PREFIX = "bench ";

  /** The name of the digest of a job's results. */
  public static final String RESULT = "result";

  /** The line that a server prints once jobs may use it. */
  public static final String READY = "ready";

  private Report() {}

  public static void figure(String name, double value) {
    System.out.println(PREFIX + name + " " + value);
  }

  public static void secondsSince(String name, long startNanos) {
    figure(name, (System.nanoTime() - startNanos) / 1e9);
  }

  public static void result(String name, String digest) {
    System.out.println(PREFIX + name + " " + digest);
  }
}
