package dev.tidemark.runner.testing;

import java.io.Serializable;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;

/** A queue between a test and its job, which the serialized copies of a source or DoFn share. */
record Channel<T>(long id) implements Serializable {
  private static final AtomicLong IDS = new AtomicLong();
  private static final Map<Long, Queue<?>> QUEUES = new ConcurrentHashMap<>();

  static <T> Channel<T> open() {
    Channel<T> channel = new Channel<>(IDS.incrementAndGet());
    QUEUES.put(channel.id(), new ConcurrentLinkedQueue<T>());
    return channel;
  }

  @SuppressWarnings("unchecked") // The queue was opened with this channel's type.
  Queue<T> queue() {
    return (Queue<T>) Objects.requireNonNull(QUEUES.get(id), "The test driver is closed");
  }

  void close() {
    QUEUES.remove(id);
  }
}
