package dev.tidemark.dstream.internal.source;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Takes lists from a user's queue. It keeps the latest, because a runner may replace a reader that
 * is halfway through.
 */
public final class QueueFeed<T> {
  private final Queue<? extends Collection<T>> queue;
  private final boolean oneAtATime;
  private long taken;
  private List<T> latest = List.of();

  public QueueFeed(Queue<? extends Collection<T>> queue, boolean oneAtATime) {
    this.queue = queue;
    this.oneAtATime = oneAtATime;
  }

  /** The list after the first {@code index}, or null if the queue does not have it yet. */
  @Nullable List<T> list(long index) {
    synchronized (queue) {
      for (; taken <= index; taken++) {
        if (queue.isEmpty()) {
          return null;
        }
        latest = new ArrayList<>(queue.remove());
        while (!oneAtATime && !queue.isEmpty()) {
          latest.addAll(queue.remove());
        }
      }
      if (index < taken - 1) {
        throw new IllegalStateException("a queueStream cannot replay the lists that it has taken");
      }
      return latest;
    }
  }
}
