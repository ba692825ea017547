package dev.tidemark.io.parse;

import dev.tidemark.io.InputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.schemas.Schema;

/** The columns of some files with their likely types. A column may be spelt otherwise in each. */
final class SchemaGuess {
  private static final int MAX_COLUMNS = 5000;

  private final Map<String, TypeGuess> columns = new LinkedHashMap<>();

  /** The columns by the current file's names for them. */
  private final Map<String, TypeGuess> inFile = new HashMap<>();

  static void checkRoomIn(Map<String, TypeGuess> columns) {
    if (columns.size() == MAX_COLUMNS) {
      throw new InputException(
          "a schema is inferred for at most " + MAX_COLUMNS + " columns: give one");
    }
  }

  /** Takes in the columns of the next piece of the input. */
  void add(Map<String, TypeGuess> piece, boolean startsFile) {
    if (startsFile) {
      inFile.clear();
    }
    piece.forEach(
        (name, guess) -> inFile.computeIfAbsent(name, unused -> meet(name, guess)).merge(guess));
  }

  private TypeGuess meet(String name, TypeGuess first) {
    String column = name;
    if (!columns.containsKey(name)) {
      checkRoomIn(columns);
      List<String> unmatched =
          columns.keySet().stream().filter(other -> !inFile.containsKey(other)).toList();
      int[] at = Names.find(name, unmatched);
      column = at.length == 1 ? unmatched.get(at[0]) : name;
    }
    return columns.computeIfAbsent(column, unused -> first);
  }

  List<Schema.Field> fields() {
    List<Schema.Field> fields = new ArrayList<>();
    columns.forEach((name, guess) -> fields.add(Schema.Field.nullable(name, guess.type())));
    return fields;
  }
}
