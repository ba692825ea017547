package dev.tidemark.cli.classpath;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A group of jars that stays off the class path until a job needs it. Beam looks into every jar for
 * options, runners and file systems when it starts, so even an unused one costs time.
 */
public enum OptionalPart {
  KAFKA("kafka", "kafka", "avro"),
  KINESIS("kinesis", "software.amazon"),
  JDBC("jdbc", "jdbc", "postgresql", "dbcp", "avro"),
  SQL("extensions\\.sql", "extensions-sql", "calcite", "janino", "avro"),
  FLINK(
      "flink",
      "flink",
      "harness",
      "fn-execution",
      "job-service",
      "expansion-service",
      "profiler",
      "math3"),
  DASHBOARD("dashboard", "tidemark-dashboard", "uplot");

  private final String mention;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> jarNames;

  OptionalPart(String mention, String... jarNames) {
    this.mention = mention;
    this.jarNames = List.of(jarNames);
  }

  /** The parts that a program's source or arguments speak of. */
  public static List<OptionalPart> mentionedIn(String text) {
    return Arrays.stream(values())
        .filter(
            part -> Pattern.compile(part.mention, Pattern.CASE_INSENSITIVE).matcher(text).find())
        .toList();
  }

  /** Whether this part needs an optional jar: its own, or a library that no part has to itself. */
  boolean needs(String jar) {
    return !jar.contains(ClassPath.DEFAULT_RUNNER)
        && (owns(jar) || Arrays.stream(values()).noneMatch(part -> part.owns(jar)));
  }

  private boolean owns(String jar) {
    return jarNames.stream().anyMatch(jar::contains);
  }
}
