package dev.tidemark.io.parse;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The formats that rows are read from. */
public enum InputFormat {
  /** Delimited text. Commas, semicolons, tabs and bars are told apart. */
  CSV,
  /** Text delimited by tabs. */
  TSV,
  /** One JSON object on each line. */
  JSONL,
  /** A JSON array of objects, or objects one after another. */
  JSON;

  /** Reads a format's name, in any letter case. */
  public static InputFormat parse(String name) {
    InputFormat format = named(name);
    if (format == null) {
      throw new IllegalArgumentException(
          "unknown input format '" + name + "': use csv, tsv, jsonl or json");
    }
    return format;
  }

  static InputFormat ofFile(String file) {
    String name = file.replaceFirst("(?i)\\.gz$", "");
    InputFormat format = named(name.substring(name.lastIndexOf('.') + 1));
    return format == null ? CSV : format;
  }

  boolean isJson() {
    return this == JSON || this == JSONL;
  }

  private static @Nullable InputFormat named(String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "csv" -> CSV;
      case "tsv" -> TSV;
      case "jsonl", "ndjson" -> JSONL;
      case "json" -> JSON;
      default -> null;
    };
  }
}
