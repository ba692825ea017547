package dev.tidemark.io.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a cell that holds a JSON array. An item that is not a scalar is its JSON text. */
final class JsonArrays implements Converters.Converter {
  private final Converters.Converter items;

  JsonArrays(Converters.Converter items) {
    this.items = items;
  }

  @Override
  public @Nullable Object convert(byte[] bytes, int from, int to, RowDecoder.Token token) {
    if (from == to) {
      return null;
    }
    List<@Nullable Object> values = new ArrayList<>();
    visit(
        bytes,
        from,
        to,
        (name, item, start, end, kind) -> values.add(items.convert(item, start, end, kind)));
    return values;
  }

  /** Shows each item as a cell with no name. */
  static void visit(byte[] bytes, int from, int to, RowDecoder.CellVisitor visitor) {
    try (JsonParser parser = JsonFields.JSON.createParser(bytes, from, to - from)) {
      if (parser.nextToken() != JsonToken.START_ARRAY) {
        throw new BadValue("is not a JSON array");
      }
      for (JsonToken token = parser.nextToken();
          token != JsonToken.END_ARRAY;
          token = parser.nextToken()) {
        if (token.isStructStart()) {
          int start = from + (int) parser.currentTokenLocation().getByteOffset();
          int end = from + (int) parser.skipChildren().currentTokenLocation().getByteOffset() + 1;
          visitor.cell("", bytes, start, end, RowDecoder.Token.STRING);
        } else if (token == JsonToken.VALUE_NULL) {
          visitor.cell("", bytes, from, from, RowDecoder.Token.UNTYPED);
        } else {
          byte[] text = parser.getText().getBytes(UTF_8);
          visitor.cell(
              "",
              Arrays.copyOf(text, text.length + Long.BYTES),
              0,
              text.length,
              JsonFields.kind(token));
        }
      }
      if (parser.nextToken() != null) {
        throw new BadValue("is not a JSON array");
      }
    } catch (IOException e) {
      throw new BadValue("is not a JSON array");
    }
  }
}
