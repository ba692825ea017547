package dev.tidemark.runner.support;

import java.io.Serializable;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/** An object that every copy of a DoFn in this JVM reaches, however often it is serialized. */
public final class Shared<T> implements Serializable {
  private static final long serialVersionUID = 1;
  private static final Map<UUID, Object> ALL = new ConcurrentHashMap<>();

  private final UUID id = UUID.randomUUID();

  public Shared(T value) {
    ALL.put(id, value);
  }

  public static <E> Shared<Queue<E>> queue() {
    return new Shared<>(new ConcurrentLinkedQueue<>());
  }

  @SuppressWarnings("unchecked")
  public T get() {
    return (T) ALL.get(id);
  }
}
