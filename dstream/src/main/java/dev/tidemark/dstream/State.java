package dev.tidemark.dstream;

import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** One key's state, for the length of one call of a {@code mapWithState} function. */
public final class State<S> {
  private final boolean timingOut;
  private @Nullable S value;
  private boolean removed;

  State(@Nullable S value, boolean timingOut) {
    this.value = value;
    this.timingOut = timingOut;
  }

  public boolean exists() {
    return value != null;
  }

  public S get() {
    if (value == null) {
      throw new NoSuchElementException("State is not set");
    }
    return value;
  }

  public Optional<S> getOption() {
    return Optional.ofNullable(value);
  }

  public void update(S newState) {
    checkChangeable("update");
    value = newState;
  }

  public void remove() {
    checkChangeable("remove");
    value = null;
    removed = true;
  }

  /** Whether this is the last call for a key that has been idle for the timeout. */
  public boolean isTimingOut() {
    return timingOut;
  }

  private void checkChangeable(String action) {
    if (timingOut || removed) {
      throw new IllegalArgumentException(
          "Cannot " + action + " a state that " + (removed ? "was removed" : "is timing out"));
    }
  }

  @Override
  public String toString() {
    return value == null ? "<state not set>" : value.toString();
  }
}
