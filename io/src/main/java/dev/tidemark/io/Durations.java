package dev.tidemark.io;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.joda.time.Duration;

/** Durations as people type them. */
public final class Durations {
  private static final Pattern PART = Pattern.compile("(\\d+(?:\\.\\d+)?) ?(ms|s|m|h|d)");
  private static final Map<String, Long> MILLIS =
      Map.of("ms", 1L, "s", 1000L, "m", 60_000L, "h", 3_600_000L, "d", 86_400_000L);
  private static final BigDecimal LONGEST = BigDecimal.valueOf(10_000 * 366 * 86_400_000L);

  private Durations() {}

  /** Reads {@code 250ms}, {@code 15s}, {@code 1.5m}, {@code 1h30m}, {@code 2d} or {@code 0}. */
  public static Duration parse(String text) {
    String parts = text.strip();
    if (parts.equals("0")) {
      return Duration.ZERO;
    }
    Matcher part = PART.matcher(parts);
    BigDecimal millis = BigDecimal.ZERO;
    int at = 0;
    do {
      if (!part.region(at, parts.length()).lookingAt()) {
        throw new IllegalArgumentException(
            "'" + text + "' is not a duration: write a number and ms, s, m, h or d, such as 15s");
      }
      long unit = requireNonNull(MILLIS.get(part.group(2)));
      millis = millis.add(new BigDecimal(part.group(1)).multiply(BigDecimal.valueOf(unit)));
      at = part.end();
    } while (at < parts.length());
    if (millis.stripTrailingZeros().scale() > 0 || millis.compareTo(LONGEST) > 0) {
      throw new IllegalArgumentException(
          "the duration '" + text + "' must be whole milliseconds, and at most 10,000 years");
    }
    return Duration.millis(millis.longValue());
  }
}
