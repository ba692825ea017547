package dev.tidemark.io.aggregate;

import dev.tidemark.io.parse.Column;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One result column. All but a count of rows skip empty cells, as in SQL.
 *
 * @param column the column aggregated; null only for a count of rows
 * @param name the result's column
 */
public record Aggregate(Kind kind, @Nullable String column, String name) implements Serializable {

  /** What is computed. */
  public enum Kind {
    COUNT,
    /** The exact sum. */
    SUM,
    MIN,
    MAX,
    /** The exact sum over the count, rounded to 16 digits. */
    MEAN,
    /** The exact number of different values. */
    DISTINCT
  }

  public Aggregate {
    if (column == null && kind != Kind.COUNT) {
      throw new IllegalArgumentException(name + " needs a column, such as " + name + ":fare");
    }
  }

  /** Reads {@code count,sum:fare,mean:tip}, whose results are count, sum_fare and mean_tip. */
  public static List<Aggregate> parseList(String text) {
    return Arrays.stream(text.split(",", -1)).map(Aggregate::parse).toList();
  }

  private static Aggregate parse(String text) {
    String[] parts = text.split(":", 2);
    String function = parts[0].strip().toLowerCase(Locale.ROOT);
    String column = parts.length == 1 || parts[1].isBlank() ? null : parts[1].strip();
    for (Kind kind : Kind.values()) {
      if (kind.name().equalsIgnoreCase(function)) {
        return new Aggregate(kind, column, column == null ? function : function + "_" + column);
      }
    }
    throw new IllegalArgumentException(
        "unknown aggregate '"
            + text
            + "': use count, sum:COL, min:COL, max:COL, mean:COL or distinct:COL");
  }

  Column.Need need() {
    return switch (kind) {
      case COUNT, DISTINCT -> Column.Need.TEXT;
      case MIN, MAX -> Column.Need.ORDERED;
      case SUM, MEAN -> Column.Need.NUMBER;
    };
  }
}
