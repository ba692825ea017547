package dev.tidemark.cli.job;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Something wrong with a job or a command line, found before anything runs. */
public final class Mistake extends RuntimeException {
  public Mistake(String message) {
    super(message);
  }

  public Mistake(String message, Throwable cause) {
    super(message, cause);
  }

  /** Says that a name is unknown, and suggests the nearest known one or else lists them all. */
  public static String unknown(String kind, String name, Collection<String> known) {
    String advice =
        known.stream()
            .filter(candidate -> isNear(name, candidate))
            .min(Comparator.comparingInt(candidate -> distance(name, candidate)))
            .map(nearest -> "did you mean '" + nearest + "'?")
            .orElse(known.isEmpty() ? "there are none" : "known: " + String.join(", ", known));
    return "unknown " + kind + " '" + name + "'; " + advice;
  }

  /** Whether a name looks like a misspelling of a known one. */
  public static boolean isNear(String name, String known) {
    return distance(name, known) <= Math.max(1, known.length() / 3);
  }

  private static int distance(String a, String b) {
    return new DamerauLevenshteinDistance()
        .apply(a.toLowerCase(Locale.ROOT), b.toLowerCase(Locale.ROOT));
  }
}
