package dev.tidemark.runner.state;

import dev.tidemark.runner.flow.Input;
import dev.tidemark.runner.flow.Keys;
import dev.tidemark.runner.flow.Output;
import dev.tidemark.runner.flow.Preload;
import java.io.IOException;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.VoidCoder;
import org.apache.beam.sdk.state.MapState;
import org.apache.beam.sdk.state.MultimapState;
import org.apache.beam.sdk.state.ReadableState;
import org.apache.beam.sdk.state.ReadableStates;
import org.apache.beam.sdk.state.SetState;
import org.apache.beam.sdk.util.CoderUtils;
import org.jspecify.annotations.Nullable;

/** The kinds of state that hold keys. Keys are equal if they encode alike. */
@SuppressWarnings("NullAway") // Beam's signatures cannot say that keys and values may be null.
final class MapStates {
  private MapStates() {}

  /** Entries by key id. A checkpoint gets only those that changed. */
  abstract static class Table<V> extends UserState {
    final Keys keys;
    final Map<Object, V> entries = new LinkedHashMap<>(4);
    private final Coder<V> valueCoder;

    /** The ids that changed since the last save, or null if the next one must hold all. */
    private @Nullable Set<Object> unsaved;

    Table(Keys keys, Coder<V> valueCoder) {
      this.keys = keys;
      this.valueCoder = valueCoder;
    }

    /** Returns the id of a key whose entry is about to change. */
    final Object changing(@Nullable Object key) {
      Object id = keys.id(key);
      changed = true;
      if (unsaved != null && unsaved.add(id) && unsaved.size() > entries.size() + 1) {
        unsaved = null;
      }
      return id;
    }

    public final void remove(Object key) {
      entries.remove(changing(key));
    }

    @Override
    public final void clear() {
      entries.clear();
      unsaved = null;
      changed = true;
    }

    public final ReadableState<Boolean> isEmpty() {
      return later(this::holdsNothing);
    }

    final List<Object> allKeys() {
      return entries.keySet().stream().map(Keys::key).toList();
    }

    final ReadableState<Boolean> has(Object key) {
      return later(() -> entries.containsKey(keys.id(key)));
    }

    @Override
    final long preload() {
      return entries.isEmpty() ? 0 : Preload.of(entries.get(entries.keySet().iterator().next()));
    }

    @Override
    final boolean holdsNothing() {
      return entries.isEmpty();
    }

    @Override
    final void save(Output out, boolean whole) throws IOException {
      Set<Object> ids = whole ? null : unsaved;
      out.flag(ids == null);
      ids = ids == null ? entries.keySet() : ids;
      out.number(ids.size());
      for (Object id : ids) {
        keys.coder().encode(Keys.key(id), out);
        out.flag(entries.containsKey(id));
        if (entries.containsKey(id)) {
          valueCoder.encode(entries.get(id), out);
        }
      }
      unsaved = new LinkedHashSet<>();
    }

    @Override
    final void load(Input in) throws IOException {
      if (in.flag()) {
        entries.clear();
      }
      for (int left = in.count(); left > 0; left--) {
        Object id = keys.id(keys.coder().decode(in));
        if (in.flag()) {
          entries.put(id, valueCoder.decode(in));
        } else {
          entries.remove(id);
        }
      }
    }

    @Override
    Object describe(int most) throws IOException {
      Map<Object, Object> copy = new LinkedHashMap<>();
      for (Map.Entry<Object, V> entry : entries.entrySet().stream().limit(most).toList()) {
        copy.put(Keys.key(entry.getKey()), CoderUtils.clone(valueCoder, entry.getValue()));
      }
      return copy;
    }

    static Map.Entry<Object, Object> entry(Object id, Object value) {
      return new AbstractMap.SimpleImmutableEntry<>(Keys.key(id), value);
    }
  }

  static final class Members extends Table<Void> implements SetState<Object> {
    Members(Keys keys) {
      super(keys, VoidCoder.of());
    }

    @Override
    public void add(Object member) {
      entries.put(changing(member), null);
    }

    @Override
    public ReadableState<Boolean> addIfAbsent(Object member) {
      int before = entries.size();
      add(member);
      return ReadableStates.immediate(entries.size() > before);
    }

    @Override
    public ReadableState<Boolean> contains(Object member) {
      return has(member);
    }

    @Override
    public Iterable<Object> read() {
      return allKeys();
    }

    @Override
    public Members readLater() {
      return this;
    }

    @Override
    Object describe(int most) {
      return entries.keySet().stream().limit(most).map(Keys::key).toList();
    }
  }

  static final class Pairs extends Table<Object> implements MapState<Object, Object> {
    Pairs(Keys keys, Coder<Object> valueCoder) {
      super(keys, valueCoder);
    }

    @Override
    public void put(Object key, Object value) {
      entries.put(changing(key), value);
    }

    @Override
    public ReadableState<Object> computeIfAbsent(Object key, Function<? super Object, ?> make) {
      Object before = entries.get(keys.id(key));
      if (before == null) {
        put(key, make.apply(key));
      }
      return ReadableStates.immediate(before);
    }

    @Override
    public ReadableState<Object> get(Object key) {
      return getOrDefault(key, null);
    }

    @Override
    public ReadableState<Object> getOrDefault(Object key, Object otherwise) {
      return later(() -> entries.getOrDefault(keys.id(key), otherwise));
    }

    @Override
    public ReadableState<Iterable<Object>> keys() {
      return later(this::allKeys);
    }

    @Override
    public ReadableState<Iterable<Object>> values() {
      return later(() -> entries.values().stream().toList());
    }

    @Override
    public ReadableState<Iterable<Map.Entry<Object, Object>>> entries() {
      return later(
          () -> entries.entrySet().stream().map(e -> entry(e.getKey(), e.getValue())).toList());
    }
  }

  static final class Lists extends Table<List<Object>> implements MultimapState<Object, Object> {
    Lists(Keys keys, Coder<List<Object>> valuesCoder) {
      super(keys, valuesCoder);
    }

    @Override
    public void put(Object key, Object value) {
      entries
          .compute(changing(key), (id, old) -> old instanceof ArrayList ? old : copy(old))
          .add(value);
    }

    /** A coder may decode a list that cannot grow. */
    private static List<Object> copy(@Nullable List<Object> values) {
      return values == null ? new ArrayList<>(1) : new ArrayList<>(values);
    }

    @Override
    public ReadableState<Iterable<Object>> get(Object key) {
      return later(() -> copy(entries.get(keys.id(key))));
    }

    @Override
    public ReadableState<Iterable<Object>> keys() {
      return later(this::allKeys);
    }

    @Override
    public ReadableState<Iterable<Map.Entry<Object, Object>>> entries() {
      return later(
          () ->
              entries.entrySet().stream()
                  .flatMap(e -> e.getValue().stream().map(value -> entry(e.getKey(), value)))
                  .toList());
    }

    @Override
    public ReadableState<Boolean> containsKey(Object key) {
      return has(key);
    }
  }
}
