package dev.tidemark.runner.sideinput;

import static java.util.Objects.requireNonNull;

import dev.tidemark.runner.flow.Keys;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.transforms.Materializations;
import org.apache.beam.sdk.transforms.ViewFn;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollectionView;
import org.jspecify.annotations.Nullable;

/** One pane of a side input. Its map, list or value is built when first read, and then shared. */
final class Contents {
  final BoundedWindow window;
  final List<@Nullable Object> values;
  private final PCollectionView<?> view;
  private volatile @Nullable Built built;

  private record Built(@Nullable Object value) {}

  Contents(PCollectionView<?> view, BoundedWindow window, List<@Nullable Object> values) {
    this.view = view;
    this.window = window;
    this.values = values;
  }

  @Nullable Object value() {
    Built value = built;
    return (value == null ? build() : value).value();
  }

  @SuppressWarnings("unchecked")
  private synchronized Built build() {
    Built value = built;
    if (value == null) {
      ViewFn<Object, ?> fn = (ViewFn<Object, ?>) view.getViewFn();
      boolean map =
          fn.getMaterialization().getUrn().equals(Materializations.MULTIMAP_MATERIALIZATION_URN);
      value = new Built(fn.apply(map ? multimap() : iterable()));
      built = value;
    }
    return value;
  }

  private Materializations.IterableView<@Nullable Object> iterable() {
    return () -> Collections.unmodifiableList(values);
  }

  private Materializations.MultimapView<@Nullable Object, @Nullable Object> multimap() {
    Keys keys = new Keys(((KvCoder<?, ?>) view.getCoderInternal()).getKeyCoder());
    Map<Object, List<@Nullable Object>> byKey = new LinkedHashMap<>();
    for (Object value : values) {
      KV<?, ?> pair = (KV<?, ?>) requireNonNull(value);
      byKey.computeIfAbsent(keys.id(pair.getKey()), id -> new ArrayList<>(1)).add(pair.getValue());
    }
    List<@Nullable Object> all = new ArrayList<>();
    byKey.keySet().forEach(id -> all.add(Keys.key(id)));
    return new Materializations.MultimapView<>() {
      @Override
      public Iterable<@Nullable Object> get() {
        return all;
      }

      @Override
      public Iterable<@Nullable Object> get(@Nullable Object key) {
        return byKey.getOrDefault(keys.id(key), List.of());
      }
    };
  }
}
