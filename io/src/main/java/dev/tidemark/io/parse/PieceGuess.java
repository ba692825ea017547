package dev.tidemark.io.parse;

import dev.tidemark.io.InputException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;

/** The columns of one stretch of a file, by the file's names for them, with their likely types. */
final class PieceGuess implements RowDecoder.CellVisitor {
  final Map<String, TypeGuess> columns = new LinkedHashMap<>();

  private final RowFormat format;
  private final Sample sample;

  /** The decoder stands at the file's first record, so that all pieces read numbers alike. */
  PieceGuess(RowFormat format, RowDecoder decoder) {
    if (new HashSet<>(decoder.columns()).size() < decoder.columns().size()) {
      throw new InputException(
          decoder.source
              + " has two columns of one name, so its schema cannot be inferred: give one");
    }
    this.format = format;
    this.sample = decoder.sample();
    decoder.columns().forEach(this::meet);
  }

  @Override
  public void cell(String name, byte[] bytes, int from, int to, RowDecoder.Token token) {
    TypeGuess guess = columns.get(name);
    (guess == null ? meet(name) : guess).add(bytes, from, to, token);
  }

  private TypeGuess meet(String name) {
    SchemaGuess.checkRoomIn(columns);
    TypeGuess guess = new TypeGuess(format, sample.mark(name));
    columns.put(name, guess);
    return guess;
  }
}
