package dev.tidemark.bench.harness;

import java.nio.file.Path;

/** Where things are in the checkout that {@code benchmarks/run} belongs to. */
final class Places {
  static final Path ROOT = Path.of(System.getProperty("tidemark.root", "")).toAbsolutePath();
  static final Path BENCHMARKS = ROOT.resolve("benchmarks");
  static final Path DATA = BENCHMARKS.resolve("target/data");
  static final Path LOGS = BENCHMARKS.resolve("target/logs");
  static final Path PAGE = ROOT.resolve("docs/performance.md");

  private Places() {}
}
