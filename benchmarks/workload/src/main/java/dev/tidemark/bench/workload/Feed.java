package dev.tidemark.bench.workload;

import org.jspecify.annotations.Nullable;

/** One split of a stream: every n-th event. Each engine's source is a thin shell around it. */
public final class Feed {
  private final Events events;
  private final int splits;

  // The collector may put two splits side by side. If what one writes for every event then shares
  // a cache line with the other, that run takes up to three times as long, on any engine.
  @SuppressWarnings({"unused", "MultiVariableDeclaration"})
  private long before1, before2, before3, before4, before5, before6, before7;

  private long index;
  private long greatestTime = Events.START;

  @SuppressWarnings({"unused", "MultiVariableDeclaration"})
  private long after1, after2, after3, after4, after5, after6, after7;

  private boolean exhausted;

  /** A split that starts at an index: its own number, or the {@link #position} it had reached. */
  public Feed(Events events, int splits, long index) {
    this.events = events;
    this.splits = splits;
    this.index = index;
    Pause.feedOpened();
  }

  /** The next event, or null if there is none for now. */
  public @Nullable Event poll() {
    if (index >= events.count()) {
      if (!exhausted) {
        exhausted = true;
        Pause.feedExhausted();
      }
      return null;
    }
    if (events.paced() && events.due(index) > Schedule.nowMillis()) {
      return null;
    }
    Event event = events.get(index);
    index += splits;
    greatestTime = Math.max(greatestTime, event.time());
    return event;
  }

  /** Whether no event will follow, so that every window may close. */
  public boolean hasEnded() {
    return exhausted && !Pause.isHolding();
  }

  /** The greatest time so far less the disorder, which is the peers' own policy too. */
  public long watermark() {
    return greatestTime - events.disorder();
  }

  public long position() {
    return index;
  }
}
