package dev.tidemark.bench.harness;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Every row of the table, in order. */
final class Catalogue {
  private Catalogue() {}

  /** Nexmark's rows share a process, which runs only the queries of the rows that are wanted. */
  static List<Suite> suites(Scale scale, Predicate<String> wanted) {
    return Stream.of(
            new StreamRows(scale).suites(),
            new FileRows(scale).suites(),
            new ApiRows(scale).suites(),
            new CostRows(scale).suites(),
            new NexmarkRows(scale, wanted).suites(),
            new MemoryRows(scale).suites())
        .flatMap(List::stream)
        .toList();
  }
}
