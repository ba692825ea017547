package dev.tidemark.io.parse;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;

/** Schemas as people type them. */
public final class Schemas {
  private Schemas() {}

  /** Reads {@code id:long,tags:string[],at:timestamp}. A column with no type is a string. */
  public static Schema parse(String text) {
    Schema.Builder schema = Schema.builder();
    Set<String> names = new HashSet<>();
    for (String column : text.split(",", -1)) {
      int colon = column.lastIndexOf(':');
      String name = (colon < 0 ? column : column.substring(0, colon)).strip();
      if (name.isEmpty() || !names.add(name)) {
        throw new IllegalArgumentException(
            "each column of the schema '" + text + "' needs a name of its own");
      }
      schema.addNullableField(
          name, colon < 0 ? FieldType.STRING : type(column.substring(colon + 1).strip()));
    }
    return schema.build();
  }

  private static FieldType type(String name) {
    if (name.endsWith("[]")) {
      return FieldType.array(type(name.substring(0, name.length() - 2)).withNullable(true));
    }
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "string" -> FieldType.STRING;
      case "long" -> FieldType.INT64;
      case "int" -> FieldType.INT32;
      case "double" -> FieldType.DOUBLE;
      case "decimal" -> FieldType.DECIMAL;
      case "boolean" -> FieldType.BOOLEAN;
      case "timestamp" -> FieldType.DATETIME;
      default ->
          throw new IllegalArgumentException(
              "unknown type '"
                  + name
                  + "': use string, long, int, double, decimal, boolean or timestamp");
    };
  }
}
