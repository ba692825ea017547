package dev.tidemark.bench.harness;

import static java.util.stream.Collectors.joining;

import dev.tidemark.bench.workload.Digest;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The digest of a job that writes CSV. Engines spell times and numbers differently, and the peers
 * sum in floating point, so times are compared to the second and numbers to the cent.
 */
final class ResultFile {
  /** A file in the job's working directory, or a directory of part files. */
  static final String NAME = "result.csv";

  private static final Pattern TIME =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d:\\d\\d:\\d\\d(\\.0+)?Z?");
  private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?([eE][+-]?\\d+)?");

  private ResultFile() {}

  static String digest(Path result) throws IOException {
    try (Stream<Path> files = Files.walk(result)) {
      for (Path file : files.filter(ResultFile::isCsv).toList()) {
        try (Stream<String> lines = Files.lines(file)) {
          lines.skip(1).forEach(line -> Digest.add(canonical(line), 0, 0));
        }
      }
    }
    return Digest.take();
  }

  private static boolean isCsv(Path file) {
    return Files.isRegularFile(file) && file.toString().endsWith(".csv");
  }

  /** No generated text holds a comma or a quote. */
  private static String canonical(String line) {
    return Stream.of(line.replace("\"", "").split(",", -1))
        .map(ResultFile::cell)
        .collect(joining(","));
  }

  private static String cell(String text) {
    if (TIME.matcher(text).matches()) {
      return text.substring(0, 19).replace(' ', 'T');
    }
    return NUMBER.matcher(text).matches()
        ? new BigDecimal(text).setScale(2, RoundingMode.HALF_UP).toPlainString()
        : text;
  }
}
