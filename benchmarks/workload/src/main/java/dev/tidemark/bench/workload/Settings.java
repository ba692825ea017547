package dev.tidemark.bench.workload;

import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * A job's arguments. Those of the form {@code name=value} describe the work, and mean the same on
 * every engine; those that start with two dashes are the engine's own. The last of a name wins.
 */
public final class Settings implements Serializable {
  private static final long serialVersionUID = 1;

  private final Map<String, String> values = new HashMap<>();
  private final String[] engineOptions;

  public Settings(String... arguments) {
    engineOptions = Arrays.stream(arguments).filter(a -> a.startsWith("--")).toArray(String[]::new);
    for (String argument : arguments) {
      if (!argument.startsWith("--")) {
        String[] pair = argument.split("=", 2);
        if (pair.length < 2) {
          throw new IllegalArgumentException("Expected name=value, not " + argument);
        }
        values.put(pair[0], pair[1]);
      }
    }
  }

  /** The parallelism of every engine, and the number of splits of every input. */
  public static int cores() {
    return Runtime.getRuntime().availableProcessors();
  }

  public String[] engineOptions() {
    return engineOptions.clone();
  }

  public boolean has(String name) {
    return values.containsKey(name);
  }

  public String text(String name) {
    String value = values.get(name);
    if (value == null) {
      throw new IllegalArgumentException("The job needs the setting " + name);
    }
    return value;
  }

  public String text(String name, String fallback) {
    return values.getOrDefault(name, fallback);
  }

  public long number(String name) {
    return Long.parseLong(text(name));
  }

  public long number(String name, long fallback) {
    return has(name) ? number(name) : fallback;
  }

  /** The failure to throw for a value that this engine's job does not have. */
  public IllegalArgumentException unknown(String name) {
    return new IllegalArgumentException("This engine has no " + name + "=" + text(name));
  }
}
