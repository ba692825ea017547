package dev.tidemark.dstream.internal.source;

import dev.tidemark.dstream.internal.coder.AnyCoder;
import java.io.IOException;
import java.io.Serializable;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.beam.sdk.util.CoderUtils;
import org.apache.beam.sdk.util.SerializableUtils;
import org.jspecify.annotations.Nullable;

/**
 * An object of the user's program that a running job must see itself, and not a clone: a queue that
 * is still being filled, an output function that fills a local list, the order to stop. In the
 * program's JVM deserializing this gives back the original. Other JVMs get the copy made by {@link
 * #pack}.
 */
public final class Shared<T> implements Serializable {
  private static final long serialVersionUID = 1;
  private static final Map<UUID, WeakReference<Shared<?>>> ORIGINALS = new ConcurrentHashMap<>();

  private final UUID id = UUID.randomUUID();
  private final boolean serializable;
  private transient @Nullable T value;
  private byte @Nullable [] copy;
  private String whyNoCopy = "it was not packed";

  public Shared(T value) {
    this.value = value;
    serializable = value instanceof Serializable;
    ORIGINALS.values().removeIf(original -> original.refersTo(null));
    ORIGINALS.put(id, new WeakReference<>(this));
  }

  /** Tells one run of a program from the next. */
  UUID id() {
    return id;
  }

  /** Takes the copy for other JVMs. That may fail without harm if the job stays in this one. */
  public void pack() {
    try {
      copy =
          serializable
              ? SerializableUtils.serializeToByteArray((Serializable) get())
              : CoderUtils.encodeToByteArray(AnyCoder.values(), get());
    } catch (IOException | IllegalArgumentException e) {
      whyNoCopy = String.valueOf(e.getCause() == null ? e : e.getCause());
    }
  }

  @SuppressWarnings("unchecked") // The copy is of a T.
  public synchronized T get() {
    if (value == null) {
      if (copy == null) {
        throw new IllegalStateException(
            "an output function or queue could not be sent to the cluster: " + whyNoCopy);
      }
      try {
        value =
            serializable
                ? (T) SerializableUtils.deserializeFromByteArray(copy, "an output function")
                : CoderUtils.decodeFromByteArray(AnyCoder.<T>values(), copy);
      } catch (IOException e) {
        throw new IllegalStateException("cannot read an output function or queue", e);
      }
    }
    return value;
  }

  private Object readResolve() {
    WeakReference<Shared<?>> reference = ORIGINALS.get(id);
    Shared<?> original = reference == null ? null : reference.get();
    return original == null ? this : original;
  }
}
