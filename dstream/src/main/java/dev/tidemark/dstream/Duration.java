package dev.tidemark.dstream;

import java.io.Serializable;

/** A length of time. {@link Durations} makes one in other units. */
public record Duration(long milliseconds) implements Serializable {
  public Duration plus(Duration other) {
    return new Duration(milliseconds + other.milliseconds);
  }

  public Duration minus(Duration other) {
    return new Duration(milliseconds - other.milliseconds);
  }

  public Duration times(int factor) {
    return new Duration(milliseconds * factor);
  }

  public boolean isMultipleOf(Duration other) {
    return milliseconds % other.milliseconds == 0;
  }

  @Override
  public String toString() {
    return milliseconds + " ms";
  }
}
