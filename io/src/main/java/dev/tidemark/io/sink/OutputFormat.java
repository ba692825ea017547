package dev.tidemark.io.sink;

import java.util.Locale;

/** The formats that rows are written in. */
public enum OutputFormat {
  /** Aligned columns in a box, for people. */
  TABLE,
  CSV,
  JSONL,
  /** The only column of each row, as it is, on a line. */
  TEXT;

  /** Reads {@code table}, {@code csv} or {@code jsonl}, in any letter case. */
  public static OutputFormat parse(String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "table" -> TABLE;
      case "csv" -> CSV;
      case "jsonl" -> JSONL;
      default ->
          throw new IllegalArgumentException(
              "unknown output format '" + name + "': use table, csv or jsonl");
    };
  }

  static OutputFormat ofFile(String name) {
    return name.matches("(?is).*\\.(jsonl|ndjson|json)(\\.gz)?") ? JSONL : CSV;
  }

  String extension() {
    return this == CSV || this == JSONL ? "." + name().toLowerCase(Locale.ROOT) : ".txt";
  }
}
