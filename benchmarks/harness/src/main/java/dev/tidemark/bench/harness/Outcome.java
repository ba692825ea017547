package dev.tidemark.bench.harness;

import java.util.Map;

/** What one run reported, by name. A run that failed has no values. */
record Outcome(Map<String, String> values) {
  static final Outcome FAILED = new Outcome(Map.of());
}
