package dev.tidemark.runner.console;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Map;
import org.joda.time.ReadableInstant;
import org.jspecify.annotations.Nullable;

/** The cells of a written row as JSON: numbers stay numbers, and groups become arrays. */
final class JsonCells {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
  private static final int MAX_ITEMS = 1000;
  private static final int MAX_DEPTH = 2;

  /** ASCII alone, so that no key can carry a terminal's control sequence. */
  private static final JsonMapper MAPPER =
      JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

  private JsonCells() {}

  static String write(JsonNode node) {
    try {
      return MAPPER.writeValueAsString(node);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  static JsonNode of(@Nullable Object value) {
    try {
      return of(value, 0);
    } catch (RuntimeException e) {
      // The text says what went wrong.
      return NODES.textNode(Values.text(value));
    }
  }

  private static JsonNode of(@Nullable Object value, int depth) {
    if (value == null) {
      return NODES.nullNode();
    } else if (value instanceof String text) {
      return NODES.textNode(text);
    } else if (value instanceof Boolean flag) {
      return NODES.booleanNode(flag);
    } else if (value instanceof Long || value instanceof Integer || value instanceof Short) {
      return NODES.numberNode(((Number) value).longValue());
    } else if (value instanceof Double number) {
      return NODES.numberNode(number);
    } else if (value instanceof Float number) {
      return NODES.numberNode(number);
    } else if (value instanceof BigInteger number) {
      return NODES.numberNode(number);
    } else if (value instanceof BigDecimal number) {
      boolean plain = Math.abs(number.scale()) < MAX_ITEMS;
      return NODES.rawValueNode(new RawValue(plain ? number.toPlainString() : number.toString()));
    } else if (value instanceof ReadableInstant time) {
      return NODES.textNode(Times.iso(time.toInstant()));
    }
    JsonNode nested = depth < MAX_DEPTH ? nested(value, depth + 1) : null;
    return nested != null ? nested : NODES.textNode(Values.text(value));
  }

  private static @Nullable JsonNode nested(Object value, int depth) {
    Map<String, @Nullable Object> columns = Columns.named(value);
    if (columns != null) {
      ObjectNode object = NODES.objectNode();
      columns.forEach((name, cell) -> object.set(name, of(cell, depth)));
      return object;
    }
    if (value instanceof Iterable<?> rows && !(value instanceof Path)) {
      ArrayNode array = NODES.arrayNode();
      Iterator<?> items = rows.iterator();
      while (array.size() < MAX_ITEMS && items.hasNext()) {
        array.add(of(items.next(), depth));
      }
      return items.hasNext() ? array.add("...") : array;
    }
    return null;
  }
}
