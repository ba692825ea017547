package dev.tidemark.io.parse;

import dev.tidemark.io.InputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.schemas.Schema;

/** The columns of some files with their likely types. A column may be spelt otherwise in each. */
final class SchemaGuess implements RowDecoder.CellVisitor {
  private static final int MAX_COLUMNS = 5000;

  private final RowFormat format;
  private final Map<String, TypeGuess> columns = new LinkedHashMap<>();

  /** The columns by the current file's names for them. */
  private final Map<String, TypeGuess> inFile = new HashMap<>();

  private Sample sample = new Sample(null, DecimalMark.POINT);

  SchemaGuess(RowFormat format) {
    this.format = format;
  }

  void startFile(RowDecoder decoder) {
    if (new HashSet<>(decoder.columns()).size() < decoder.columns().size()) {
      throw new InputException(
          decoder.source
              + " has two columns of one name, so its schema cannot be inferred: give one");
    }
    sample = decoder.sample();
    inFile.clear();
    decoder.columns().forEach(this::meet);
  }

  @Override
  public void cell(String name, byte[] bytes, int from, int to, RowDecoder.Token token) {
    TypeGuess guess = inFile.get(name);
    (guess == null ? meet(name) : guess).add(bytes, from, to, token);
  }

  private TypeGuess meet(String name) {
    String column = name;
    if (!columns.containsKey(name)) {
      if (columns.size() == MAX_COLUMNS) {
        throw new InputException(
            "a schema is inferred for at most " + MAX_COLUMNS + " columns: give one");
      }
      List<String> unmatched =
          columns.keySet().stream().filter(other -> !inFile.containsKey(other)).toList();
      int[] at = Names.find(name, unmatched);
      column = at.length == 1 ? unmatched.get(at[0]) : name;
    }
    TypeGuess guess = columns.computeIfAbsent(column, unused -> new TypeGuess(format));
    guess.useMark(sample.mark(name));
    inFile.put(name, guess);
    return guess;
  }

  List<Schema.Field> fields() {
    List<Schema.Field> fields = new ArrayList<>();
    columns.forEach((name, guess) -> fields.add(Schema.Field.nullable(name, guess.type())));
    return fields;
  }
}
