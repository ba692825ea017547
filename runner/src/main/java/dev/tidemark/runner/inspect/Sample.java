package dev.tidemark.runner.inspect;

import java.util.List;

/** Some rows, as many as were asked for, out of {@code total}. */
public record Sample<T>(List<T> rows, long total) {
  public Sample {
    rows = List.copyOf(rows);
  }

  public static <T> Sample<T> empty() {
    return new Sample<>(List.of(), 0);
  }
}
