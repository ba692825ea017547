package dev.tidemark.io.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The cells of an input's first rows, which show how it writes numbers and times. */
final class Sample implements RowDecoder.CellVisitor {
  private final Map<String, List<String>> columns = new LinkedHashMap<>();
  private final @Nullable DecimalMark givenMark;
  private final DecimalMark usualMark;
  private @Nullable DecimalMark commonMark;

  Sample(@Nullable DecimalMark givenMark, DecimalMark usualMark) {
    this.givenMark = givenMark;
    this.usualMark = usualMark;
  }

  @Override
  public void cell(String name, byte[] bytes, int from, int to, RowDecoder.Token token) {
    List<String> cells = columns.computeIfAbsent(name, unused -> new ArrayList<>());
    if (to > from) {
      cells.add(new String(bytes, from, to - from, UTF_8).strip());
    }
  }

  List<String> names() {
    return List.copyOf(columns.keySet());
  }

  /** The column's cells that are not empty. */
  List<String> cells(String column) {
    List<String> names = names();
    int[] at = Names.find(column, names);
    return at.length == 0 ? List.of() : columns.getOrDefault(names.get(at[0]), List.of());
  }

  /** The mark that was given, else the one this column shows, else the one all columns show. */
  DecimalMark mark(String column) {
    if (givenMark != null) {
      return givenMark;
    }
    DecimalMark own = DecimalMark.shownBy(cells(column));
    if (own != null) {
      return own;
    }
    if (commonMark == null) {
      DecimalMark shown =
          DecimalMark.shownBy(columns.values().stream().flatMap(List::stream).toList());
      commonMark = shown == null ? usualMark : shown;
    }
    return commonMark;
  }
}
