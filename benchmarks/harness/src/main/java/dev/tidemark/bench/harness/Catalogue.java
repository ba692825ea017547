package dev.tidemark.bench.harness;

import java.util.List;
import java.util.stream.Stream;

/** Every row of the table, in order. */
final class Catalogue {
  private Catalogue() {}

  static List<Suite> suites(Scale scale) {
    return Stream.of(new StreamRows(scale).suites()).flatMap(List::stream).toList();
  }
}
