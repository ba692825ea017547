package dev.tidemark.runner.testing;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The comparison behind the driver's assertions. */
final class Expect {
  private Expect() {}

  /** Asserts equal rows, as often each, in any order. */
  static void sameRows(String what, List<?> expected, List<?> actual) {
    List<@Nullable Object> missing = without(expected, actual);
    List<@Nullable Object> unexpected = without(actual, expected);
    if (!missing.isEmpty() || !unexpected.isEmpty()) {
      throw new AssertionError(
          "Wrong %s\n  missing:    %s\n  unexpected: %s".formatted(what, missing, unexpected));
    }
  }

  private static List<@Nullable Object> without(List<?> rows, List<?> others) {
    Map<@Nullable Object, Integer> left = new HashMap<>();
    others.forEach(row -> left.merge(row, 1, Integer::sum));
    List<@Nullable Object> rest = new ArrayList<>();
    for (Object row : rows) {
      if (left.merge(row, -1, Integer::sum) < 0) {
        rest.add(row);
      }
    }
    return rest;
  }
}
