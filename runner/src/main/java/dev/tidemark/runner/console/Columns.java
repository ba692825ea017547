package dev.tidemark.runner.console;

import dev.tidemark.runner.inspect.Pane;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/**
 * A written row as named columns. A Row, a record or a small map gives its own names; anything else
 * is {@code key} and {@code value}.
 *
 * @param keys how many of the leading cells are the key
 */
record Columns(Map<String, @Nullable Object> cells, int keys) {
  private static final int MAX_MAP_COLUMNS = 50;
  private static final Set<String> RESERVED = Set.of("window", "window_start", "window_end");
  private static final ClassValue<List<Method>> ACCESSORS =
      new ClassValue<>() {
        @Override
        protected List<Method> computeValue(Class<?> type) {
          return Arrays.stream(type.getRecordComponents())
              .map(RecordComponent::getAccessor)
              .filter(Method::trySetAccessible)
              .toList();
        }
      };

  static Columns of(Pane pane) {
    return pane.key() == null && pane.value() instanceof KV<?, ?> pair
        ? of(pair.getKey(), pair.getValue())
        : of(pane.key(), pane.value());
  }

  private static Columns of(@Nullable Object key, @Nullable Object value) {
    Map<String, @Nullable Object> cells = new LinkedHashMap<>();
    if (!Values.keyParts(key).isEmpty()) {
      add(cells, "key", key instanceof List<?> ? Values.key(key) : key);
    }
    int keys = cells.size();
    add(cells, "value", value);
    return new Columns(cells, keys);
  }

  /** The fields of a value that names its own, else null. */
  static @Nullable Map<String, @Nullable Object> named(@Nullable Object value) {
    if (value instanceof Row row) {
      Map<String, @Nullable Object> fields = new LinkedHashMap<>();
      row.getSchema().getFieldNames().forEach(name -> fields.put(name, row.getValue(name)));
      return fields;
    }
    if (value instanceof Map<?, ?> map && map.size() <= MAX_MAP_COLUMNS) {
      Map<String, @Nullable Object> fields = new LinkedHashMap<>();
      map.forEach((name, field) -> fields.put(String.valueOf(name), field));
      return fields;
    }
    return value instanceof Record record ? components(record) : null;
  }

  private static @Nullable Map<String, @Nullable Object> components(Record record) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    try {
      for (Method accessor : ACCESSORS.get(record.getClass())) {
        fields.put(accessor.getName(), accessor.invoke(record));
      }
    } catch (ReflectiveOperationException e) {
      return null;
    }
    return fields.isEmpty() ? null : fields;
  }

  private static void add(
      Map<String, @Nullable Object> cells, String plainName, @Nullable Object value) {
    Map<String, @Nullable Object> fields = named(value);
    if (fields == null) {
      putUnique(cells, plainName, value);
    } else {
      fields.forEach((name, field) -> putUnique(cells, name, field));
    }
  }

  private static void putUnique(
      Map<String, @Nullable Object> cells, String name, @Nullable Object value) {
    String unique = name;
    for (int n = 2; cells.containsKey(unique) || RESERVED.contains(unique); n++) {
      unique = name + "_" + n;
    }
    cells.put(unique, value);
  }
}
