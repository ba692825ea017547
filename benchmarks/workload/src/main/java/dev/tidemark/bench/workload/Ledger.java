package dev.tidemark.bench.workload;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * The jobs over a file of lines that each start with an id of their own. Run as a program, it works
 * out their results with a plain loop, which needs no memory because it knows the groups in
 * advance.
 */
public final class Ledger {
  private static final String HOT_KEY = "all";

  private Ledger() {}

  public static void main(String[] arguments) {
    Job.execute(arguments, Ledger::expect);
  }

  public static String key(String line, boolean hot) {
    return hot ? HOT_KEY : line.substring(0, line.indexOf(','));
  }

  /** A group's result is the sum of these, so it depends on every character of every line. */
  public static long weight(String line) {
    return Hashing.mix(line.hashCode());
  }

  private static void expect(Settings settings) throws IOException {
    try (Stream<String> lines = Files.lines(Path.of(settings.text("file")))) {
      if (settings.has("hot")) {
        Digest.add(HOT_KEY, 0, lines.mapToLong(Ledger::weight).sum());
      } else {
        lines.forEach(line -> Digest.add(key(line, false), 0, weight(line)));
      }
    }
  }
}
