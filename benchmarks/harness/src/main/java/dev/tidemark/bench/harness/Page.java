package dev.tidemark.bench.harness;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Keeps the table in the documentation page, between two marks. */
final class Page {
  static final String START = "<!-- table: benchmarks/run --write fills it -->";
  static final String END = "<!-- end of table -->";

  private Page() {}

  /**
   * Returns the page with new lines in its table. Rows that were not run keep their lines, so the
   * slow rows can be measured at another time.
   *
   * @param order the id of every row
   * @param lines the new lines, by id
   */
  static String fill(String page, String machine, List<String> order, Map<String, String> lines) {
    int start = page.indexOf(START);
    int end = page.indexOf(END);
    if (start < 0 || end < start) {
      throw new IllegalArgumentException("The page lacks the marks " + START + " and " + END);
    }
    List<String> old = page.substring(start, end).lines().toList();
    StringBuilder table = new StringBuilder(START + "\n" + machine + "\n\n" + Line.HEADER + "\n");
    for (String id : order) {
      Stream.concat(
              Stream.ofNullable(lines.get(id)),
              old.stream().filter(line -> line.startsWith("| `" + id + "` |")))
          .findFirst()
          .ifPresent(line -> table.append(line).append('\n'));
    }
    return page.substring(0, start) + table + "\n" + page.substring(end);
  }
}
