package dev.tidemark.io.parse;

import java.text.Normalizer;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Matches the column names that users type with the ones in their files. */
final class Names {
  private static final int LONGEST_SHOWN = 80;
  private static final int MOST_LISTED = 60;

  private Names() {}

  /** The name without letter case, spaces, underscores and hyphens. */
  static String loose(String name) {
    StringBuilder loose = new StringBuilder();
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (c != '_' && c != '-' && !Character.isWhitespace(c) && !Character.isSpaceChar(c)) {
        loose.append(Character.toLowerCase(c));
      }
    }
    return composed(loose.toString());
  }

  /** The text with each accent joined to its letter, which is how most systems store it. */
  static String composed(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) >= 0x300) {
        return Normalizer.normalize(text, Normalizer.Form.NFC);
      }
    }
    return text;
  }

  /** Where {@code name} is among {@code names}: exactly if it is there, otherwise loosely. */
  static int[] find(String name, List<String> names) {
    int[] exact = IntStream.range(0, names.size()).filter(i -> names.get(i).equals(name)).toArray();
    if (exact.length > 0) {
      return exact;
    }
    String loose = loose(name);
    return IntStream.range(0, names.size())
        .filter(i -> loose(names.get(i)).equals(loose))
        .toArray();
  }

  /** Whether {@code name} is the dotted {@code path}, or names an object on it. */
  static boolean covers(String name, String path) {
    return (loose(path) + ".").startsWith(loose(name) + ".");
  }

  static String unknown(String source, String name, Collection<String> known) {
    return source
        + " has no column '"
        + name
        + "'. Its columns are: "
        + known.stream().limit(MOST_LISTED).map(Names::printable).collect(Collectors.joining(", "))
        + (known.size() > MOST_LISTED ? ", ..." : "");
  }

  /** A file's text made fit for a one-line message: short, and with no control characters. */
  static String printable(String text) {
    StringBuilder shown = new StringBuilder();
    for (int i = 0; i < Math.min(text.length(), LONGEST_SHOWN); i++) {
      char c = text.charAt(i);
      if (Character.isISOControl(c)) {
        shown.append(c == '\n' ? "\\n" : String.format("\\u%04x", (int) c));
      } else {
        shown.append(c);
      }
    }
    return text.length() > LONGEST_SHOWN ? shown + "..." : shown.toString();
  }
}
