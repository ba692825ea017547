package dev.tidemark.dstream;

import java.io.Serializable;

/** The time of a batch: the end of its interval, since the epoch. */
public record Time(long milliseconds) implements Comparable<Time>, Serializable {
  public Time plus(Duration duration) {
    return new Time(milliseconds + duration.milliseconds());
  }

  public Time minus(Duration duration) {
    return new Time(milliseconds - duration.milliseconds());
  }

  public Duration minus(Time other) {
    return new Duration(milliseconds - other.milliseconds);
  }

  @Override
  public int compareTo(Time other) {
    return Long.compare(milliseconds, other.milliseconds);
  }

  @Override
  public String toString() {
    return milliseconds + " ms";
  }
}
