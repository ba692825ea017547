package dev.tidemark.runner.console;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** An ASCII frame around a stack of titles, plain lines and tables, all of one width. */
final class Box {
  private static final int MIN_WIDTH = 40;
  private static final int MAX_CELL = 100;

  /** The rows between two rules. {@code widths} is each column's, with its margins. */
  private record Band(List<List<String>> rows, List<Integer> widths, boolean centred) {
    int width() {
      return widths.stream().mapToInt(width -> width + 1).sum() - 1;
    }

    /** The last column takes whatever the box has to spare. */
    int width(int column, int boxWidth) {
      return widths.get(column) + (column == widths.size() - 1 ? boxWidth - width() : 0);
    }
  }

  private final List<Band> bands = new ArrayList<>();

  void title(String title) {
    List<List<String>> rows = List.of(fit(List.of(title)));
    bands.add(new Band(rows, widths(rows), true));
  }

  void lines(String... lines) {
    List<List<String>> rows = Arrays.stream(lines).map(line -> fit(List.of(line))).toList();
    bands.add(new Band(rows, widths(rows), false));
  }

  void table(List<String> header, List<List<String>> body) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(fit(header));
    body.forEach(row -> rows.add(fit(row)));
    List<Integer> widths = widths(rows);
    bands.add(new Band(rows.subList(0, 1), widths, true));
    bands.add(new Band(rows.subList(1, rows.size()), widths, true));
  }

  void drawOn(StringBuilder out) {
    int width = Math.max(MIN_WIDTH, bands.stream().mapToInt(Band::width).max().orElse(0));
    for (int i = 0; i <= bands.size(); i++) {
      drawRule(out, width, bands.subList(Math.max(0, i - 1), Math.min(bands.size(), i + 1)));
      if (i < bands.size()) {
        drawRows(out, width, bands.get(i));
      }
    }
  }

  private static void drawRule(StringBuilder out, int width, List<Band> neighbours) {
    StringBuilder rule = new StringBuilder("+" + "-".repeat(width) + "+\n");
    for (Band band : neighbours) {
      int joint = 0;
      for (int column = 0; column < band.widths().size(); column++) {
        joint += band.width(column, width) + 1;
        rule.setCharAt(joint, '+');
      }
    }
    out.append(rule);
  }

  private static void drawRows(StringBuilder out, int width, Band band) {
    for (List<String> row : band.rows()) {
      for (int column = 0; column < row.size(); column++) {
        int spare = band.width(column, width) - Glyphs.width(row.get(column));
        int left = band.centred() ? spare / 2 : 1;
        out.append('|').append(" ".repeat(left)).append(row.get(column));
        out.append(" ".repeat(spare - left));
      }
      out.append("|\n");
    }
  }

  private static List<String> fit(List<String> row) {
    return row.stream().map(cell -> Glyphs.fit(cell, MAX_CELL)).toList();
  }

  private static List<Integer> widths(List<List<String>> rows) {
    int[] widths = new int[rows.get(0).size()];
    for (List<String> row : rows) {
      Arrays.setAll(widths, i -> Math.max(widths[i], Glyphs.width(row.get(i)) + 2));
    }
    return Arrays.stream(widths).boxed().toList();
  }
}
