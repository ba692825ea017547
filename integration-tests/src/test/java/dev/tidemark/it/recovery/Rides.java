package dev.tidemark.it.recovery;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** CSV files of rides, a little out of order, and the command that replays them. */
final class Rides {
  private static final int FILES = 3;

  private Rides() {}

  /** Writes that many rides, fifty to a second, among that many zones. */
  static Path write(Path directory, int rides, int zones) throws IOException {
    Files.createDirectories(directory);
    Random random = new Random(11);
    for (int file = 0; file < FILES; file++) {
      try (Writer out = Files.newBufferedWriter(directory.resolve("rides-" + file + ".csv"))) {
        out.write("at,zone,fare\n");
        for (int i = file * rides / FILES; i < (file + 1) * rides / FILES; i++) {
          Instant at = Instant.ofEpochSecond(1_700_000_000L + i / 50 - random.nextInt(30));
          out.write(
              at + ",zone" + random.nextInt(zones) + "," + random.nextInt(5000) / 100.0 + "\n");
        }
      }
    }
    return directory;
  }

  /** Arguments that write part files to "out". The watermark is short, so some rides are late. */
  static List<String> aggregate(Path rides, String... flags) {
    String usual = "--time=at --key=zone --agg=count,sum:fare --watermark=15s --output=out/";
    return Stream.of(
            Stream.of("aggregate", rides.toString()), Stream.of(usual.split(" ")), Stream.of(flags))
        .flatMap(arguments -> arguments)
        .toList();
  }
}
