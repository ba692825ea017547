package dev.tidemark.runner.pardo;

import dev.tidemark.runner.flow.Envelope;
import dev.tidemark.runner.sideinput.SideInput;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.apache.beam.sdk.values.PCollectionView;
import org.jspecify.annotations.Nullable;

/** Remembers each side input's value for the window that a DoFn last read it in. */
final class SideInputCache {
  private final Map<PCollectionView<?>, Entry> entries = new HashMap<>();

  private static final class Entry {
    final SideInput input;
    Envelope window = Envelope.GLOBAL;
    long version = -1;
    @Nullable Object value;

    Entry(SideInput input) {
      this.input = input;
    }
  }

  SideInputCache(
      Collection<PCollectionView<?>> views, Function<PCollectionView<?>, SideInput> inputs) {
    views.forEach(view -> entries.put(view, new Entry(inputs.apply(view))));
  }

  @SuppressWarnings({"unchecked", "NullAway"}) // A view's value is null only if its type allows.
  <T> T read(PCollectionView<T> view, Envelope window) {
    Entry entry = entries.get(view);
    if (entry == null) {
      throw new IllegalArgumentException(
          "calling sideInput() with unknown view: pass it to the ParDo's withSideInputs()");
    }
    if (entry.version != entry.input.version() || !entry.window.sameWindows(window)) {
      entry.value = entry.input.read(window.window());
      entry.version = entry.input.version();
      entry.window = window;
    }
    return (T) entry.value;
  }
}
