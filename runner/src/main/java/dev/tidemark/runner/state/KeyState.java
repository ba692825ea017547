package dev.tidemark.runner.state;

import dev.tidemark.runner.flow.Keyed;
import dev.tidemark.runner.flow.Times;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The state and timers of one key in one window. */
final class KeyState extends Keyed {
  final WindowState window;

  /** By declaration: each state, made when first used, and then each timer or map of a family. */
  final @Nullable Object[] slots;

  @Nullable SortedRows sorted;

  /** How many timers are set. */
  int timers;

  /** Whether the key is listed for the next checkpoint, and whether any checkpoint has had it. */
  boolean changed;

  boolean saved;

  /** Whether it was taken out of its table because it held nothing. */
  boolean removed;

  KeyState(Object id, int hash, WindowState window, Declarations declared) {
    super(id, hash);
    this.window = window;
    this.slots = new Object[declared.stateIds.size() + declared.timers.size()];
  }

  boolean holdsNothing() {
    if (timers > 0 || (sorted != null && sorted.first() != Times.NEVER)) {
      return false;
    }
    for (Object slot : slots) {
      if (slot instanceof UserState state && !state.holdsNothing()) {
        return false;
      }
    }
    return true;
  }

  /** The timer of a kind and tag, set or not. */
  KeyTimer timer(Declarations.TimerKind kind, String tag) {
    if (kind.family()) {
      return family(kind).computeIfAbsent(tag, absent -> new KeyTimer(this, kind, tag));
    }
    int slot = slots.length - 1 - kind.index();
    if (slots[slot] == null) {
      slots[slot] = new KeyTimer(this, kind, "");
    }
    return (KeyTimer) slots[slot];
  }

  /** Lets go of a timer that is no longer set, since a family's tags may never come again. */
  void forget(KeyTimer timer) {
    if (timer.kind.family()) {
      family(timer.kind).remove(timer.tag);
    }
  }

  @SuppressWarnings("unchecked")
  private Map<String, KeyTimer> family(Declarations.TimerKind kind) {
    int slot = slots.length - 1 - kind.index();
    if (slots[slot] == null) {
      slots[slot] = new HashMap<String, KeyTimer>();
    }
    return (Map<String, KeyTimer>) slots[slot];
  }

  /** The timers that are set, earliest first. */
  List<KeyTimer> pendingTimers() {
    if (timers == 0) {
      return List.of();
    }
    List<KeyTimer> pending = new ArrayList<>(timers);
    for (Object slot : slots) {
      if (slot instanceof KeyTimer timer && timer.time != Times.NEVER) {
        pending.add(timer);
      } else if (slot instanceof Map<?, ?> family) {
        family.values().forEach(timer -> pending.add((KeyTimer) timer));
      }
    }
    pending.sort(Comparator.comparingLong(timer -> timer.time));
    return pending;
  }
}
