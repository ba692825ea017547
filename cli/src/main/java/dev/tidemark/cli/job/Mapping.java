package dev.tidemark.cli.job;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds a mapping of settings from flags. */
public final class Mapping {
  private final String place;
  private final Map<String, Setting> entries = new LinkedHashMap<>();

  /** Starts a mapping whose own mistakes are reported under {@code place}. */
  public Mapping(String place) {
    this.place = place;
  }

  /** Adds a flag's value under a key. A flag that is null, false or empty was not given. */
  public Mapping put(String key, String flag, @Nullable Object value) {
    if (value instanceof List<?> items) {
      List<Setting> settings = items.stream().map(item -> Setting.scalar(flag, item)).toList();
      return settings.isEmpty()
          ? this
          : put(key, settings.size() == 1 ? settings.get(0) : Setting.list(flag, settings));
    }
    return value == null || value.equals(false) ? this : put(key, Setting.scalar(flag, value));
  }

  public Mapping put(String key, Setting value) {
    entries.put(key, value);
    return this;
  }

  public Setting build() {
    return Setting.mapping(place, entries);
  }

  /** A step of a type, with these entries as its config. */
  public Setting asStep(String type) {
    Mapping step = new Mapping(place).put("type", place, type);
    return (entries.isEmpty() ? step : step.put("config", build())).build();
  }
}
