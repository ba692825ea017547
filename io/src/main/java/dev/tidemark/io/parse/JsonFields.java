package dev.tidemark.io.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.tidemark.io.InputException;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Picks the fields of a plan out of one JSON object, by their dotted paths, and skips the rest. */
final class JsonFields {
  private static final int MAX_DEPTH = 100;
  private static final int MAX_REMEMBERED_NAMES = 4096;
  static final JsonFactory JSON =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          // Python writes NaN. It spoils a record only in a column that is read as a number.
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .streamReadConstraints(StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
          .build();

  /** A path that has been met, with the plan's fields that it fills. */
  private static final class Node {
    final String path;
    final Map<String, Node> children = new HashMap<>();
    int[] fields = {};
    boolean leadsOn;

    /** Its own name, if it is one to expect again. */
    @Nullable SerializedString name;

    /** Its first member, and the member after it, when they were last seen. */
    @Nullable Node first;

    @Nullable Node next;

    Node(String path) {
      this.path = path;
    }
  }

  private final RowDecoder decoder;
  private final List<String> wanted;
  private final List<String> looseWanted;
  private final boolean[] seen;
  private final Node root = new Node("");
  private List<String> known = List.of();
  private int nodes;

  /** The scalar last {@linkplain #copyText copied}. */
  private byte[] text = new byte[64];

  JsonFields(RowDecoder decoder) {
    this.decoder = decoder;
    this.wanted = decoder.plan.names();
    this.looseWanted = wanted.stream().map(Names::loose).toList();
    this.seen = new boolean[wanted.size()];
  }

  /** Notes the first rows' paths: a wanted name that is among them matches no other spelling. */
  void prefer(List<String> paths) {
    known = paths;
    root.children.clear();
    root.first = null;
    Arrays.fill(seen, false);
  }

  void read(@Nullable Object[] values) {
    try (JsonParser parser = open()) {
      read(parser, root, values);
      checkEnd(parser);
    } catch (IOException e) {
      throw fault(e);
    }
  }

  void visit(RowDecoder.CellVisitor visitor) {
    try (JsonParser parser = open()) {
      visit(parser, root, visitor);
      checkEnd(parser);
    } catch (IOException e) {
      throw fault(e);
    }
  }

  /** A wanted field that is none of these paths and above none of them, or null. */
  @Nullable String firstUnseen(List<String> paths) {
    return paths.isEmpty()
        ? null
        : wanted.stream()
            .filter(name -> paths.stream().noneMatch(path -> Names.covers(name, path)))
            .findFirst()
            .orElse(null);
  }

  void checkAllSeen() {
    for (int field = 0; field < seen.length; field++) {
      if (!seen[field] && !known.isEmpty()) {
        throw new InputException(Names.unknown(decoder.source, wanted.get(field), known));
      }
    }
  }

  private void read(JsonParser parser, Node parent, @Nullable Object[] values) throws IOException {
    for (Node node = member(parser, parent, null);
        node != null;
        node = member(parser, parent, node)) {
      JsonToken token = parser.nextToken();
      if (node.fields.length == 0 && !node.leadsOn) {
        parser.skipChildren();
      } else if (token.isStructStart()) {
        int from = offset(parser);
        if (token == JsonToken.START_OBJECT) {
          read(parser, node, values);
        } else {
          parser.skipChildren();
        }
        set(node, values, decoder.in.bytes, from, offset(parser) + 1, RowDecoder.Token.STRING);
      } else if (token != JsonToken.VALUE_NULL) {
        int length = copyText(parser);
        set(node, values, text, 0, length, kind(token));
      }
    }
  }

  private void set(
      Node node,
      @Nullable Object[] values,
      byte[] bytes,
      int from,
      int to,
      RowDecoder.Token token) {
    for (int field : node.fields) {
      values[field] = decoder.value(field, bytes, from, to, token);
    }
  }

  private void visit(JsonParser parser, Node parent, RowDecoder.CellVisitor visitor)
      throws IOException {
    for (Node node = member(parser, parent, null);
        node != null;
        node = member(parser, parent, node)) {
      JsonToken token = parser.nextToken();
      if (token == JsonToken.START_OBJECT) {
        visit(parser, node, visitor);
      } else if (token == JsonToken.START_ARRAY) {
        int from = offset(parser);
        parser.skipChildren();
        visitor.cell(node.path, decoder.in.bytes, from, offset(parser) + 1, RowDecoder.Token.ARRAY);
      } else {
        int length = token == JsonToken.VALUE_NULL ? 0 : copyText(parser);
        visitor.cell(node.path, text, 0, length, kind(token));
      }
    }
  }

  /**
   * Moves to the member after {@code last}, or gives null at the object's end. Records mostly keep
   * one order, and an expected name is compared where it stands, without being decoded.
   */
  private @Nullable Node member(JsonParser parser, Node parent, @Nullable Node last)
      throws IOException {
    Node expected = last == null ? parent.first : last.next;
    if (expected == null || expected.name == null) {
      parser.nextToken();
    } else if (parser.nextFieldName(expected.name)) {
      return expected;
    }
    return parser.hasToken(JsonToken.FIELD_NAME) ? learn(parent, last, parser.currentName()) : null;
  }

  private Node learn(Node parent, @Nullable Node last, String name) {
    Node met = parent.children.get(name);
    Node node = met != null ? met : meet(parent, name);
    if (node.name != null && last == null) {
      parent.first = node;
    } else if (node.name != null && last != null) {
      last.next = node;
    }
    return node;
  }

  private Node meet(Node parent, String name) {
    Node node = new Node(parent == root ? name : parent.path + "." + name);
    String loose = Names.loose(node.path);
    node.leadsOn = looseWanted.stream().anyMatch(path -> path.startsWith(loose + "."));
    node.fields =
        IntStream.range(0, wanted.size())
            .filter(
                i ->
                    wanted.get(i).equals(node.path)
                        || (looseWanted.get(i).equals(loose)
                            && !known.contains(wanted.get(i))
                            && !wanted.contains(node.path)))
            .toArray();
    for (int field : node.fields) {
      seen[field] = true;
    }
    if (nodes < MAX_REMEMBERED_NAMES) {
      nodes++;
      parent.children.put(name, node);
      // Half of a surrogate pair has no bytes to compare.
      node.name = UTF_8.newEncoder().canEncode(name) ? new SerializedString(name) : null;
    }
    return node;
  }

  /** Copies the current scalar's text to {@code text} as UTF-8, and returns its length. */
  private int copyText(JsonParser parser) throws IOException {
    char[] chars = parser.getTextCharacters();
    int from = parser.getTextOffset();
    int length = parser.getTextLength();
    if (text.length < 3 * length + Long.BYTES) {
      text = new byte[6 * length + Long.BYTES];
    }
    int bits = 0;
    for (int i = 0; i < length; i++) {
      bits |= chars[from + i];
      text[i] = (byte) chars[from + i];
    }
    if (bits < 0x80) {
      return length;
    }
    byte[] encoded = parser.getText().getBytes(UTF_8);
    System.arraycopy(encoded, 0, text, 0, encoded.length);
    return encoded.length;
  }

  private JsonParser open() throws IOException {
    JsonParser parser =
        JSON.createParser(decoder.in.bytes, decoder.start, decoder.end - decoder.start);
    if (parser.nextToken() != JsonToken.START_OBJECT) {
      throw new JsonParseException("a record must be an object");
    }
    return parser;
  }

  private static void checkEnd(JsonParser parser) throws IOException {
    if (parser.nextToken() != null) {
      throw new JsonParseException("text follows the object");
    }
  }

  private int offset(JsonParser parser) {
    return decoder.start + (int) parser.currentTokenLocation().getByteOffset();
  }

  static RowDecoder.Token kind(JsonToken token) {
    if (token.isNumeric()) {
      return RowDecoder.Token.NUMBER;
    }
    return token.isBoolean() ? RowDecoder.Token.BOOLEAN : RowDecoder.Token.STRING;
  }

  private BadValue fault(IOException e) {
    decoder.in.checkUtf8(decoder.start, decoder.end);
    String message =
        e instanceof JsonProcessingException json ? json.getOriginalMessage() : e.toString();
    if (message.contains("nesting depth")) {
      return new BadValue("the record is nested deeper than the limit of " + MAX_DEPTH + " levels");
    }
    // What Jackson adds behind these marks is about its own settings and positions.
    String cause =
        message.replaceFirst(
            "(?s)(: enable | \\(start marker| \\(for \\w+ starting|, from `).*", "");
    return new BadValue("the record is not valid JSON: " + Names.printable(cause));
  }
}
