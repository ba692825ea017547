package dev.tidemark.bench.workload;

import java.io.Serializable;
import java.util.Locale;

/**
 * The windows of a job, in milliseconds: {@code fixed:SIZE}, {@code sliding:SIZE/SLIDE} or {@code
 * session:GAP}.
 */
public record Windows(Kind kind, long size, long slide) implements Serializable {
  /** The kinds that every engine has. */
  public enum Kind {
    FIXED,
    SLIDING,
    SESSION
  }

  public static Windows of(Settings settings) {
    String[] parts = settings.text("window").split("[:/]", -1);
    return new Windows(
        Kind.valueOf(parts[0].toUpperCase(Locale.ROOT)),
        Long.parseLong(parts[1]),
        Long.parseLong(parts[parts.length - 1]));
  }

  /** The last millisecond of the fixed window that holds a time. */
  public long lastMillisecond(long time) {
    return time - time % size + size - 1;
  }
}
