package dev.tidemark.it.support;

import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** The JSON events that the tests send to live jobs, and the command that counts them. */
public final class Events {
  public static final String HEADER = "window_start,window_end,count";

  private Events() {}

  public static String json(String key, long seconds) {
    return "{\"key\":\"%s\",\"at\":\"%s\"}".formatted(key, Instant.ofEpochSecond(seconds));
  }

  /** The arguments that count a source's events in windows of ten seconds. */
  public static List<String> aggregate(String source, String... flags) {
    Stream<String> usual =
        Stream.of(
            "--input-format",
            "jsonl",
            "--time",
            "at",
            "--window",
            "fixed:10s",
            "--watermark",
            "0s");
    return Stream.of(Stream.of("aggregate", source), usual, Stream.of(flags))
        .flatMap(s -> s)
        .toList();
  }

  /** The CSV line of the window that starts at that time. */
  public static String result(long start, long count) {
    return Instant.ofEpochSecond(start) + "," + Instant.ofEpochSecond(start + 10) + "," + count;
  }
}
