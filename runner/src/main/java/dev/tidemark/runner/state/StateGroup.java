package dev.tidemark.runner.state;

import dev.tidemark.runner.exchange.Rows;
import dev.tidemark.runner.flow.AlarmQueue;
import dev.tidemark.runner.flow.ChangeLog;
import dev.tidemark.runner.flow.Envelope;
import dev.tidemark.runner.flow.Holds;
import dev.tidemark.runner.flow.JobContext;
import dev.tidemark.runner.flow.Lane;
import dev.tidemark.runner.flow.Metadata;
import dev.tidemark.runner.flow.Preload;
import dev.tidemark.runner.flow.Probe;
import dev.tidemark.runner.flow.Stage;
import dev.tidemark.runner.flow.Times;
import dev.tidemark.runner.flow.WindowMap;
import dev.tidemark.runner.pardo.FnRunner;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.beam.sdk.transforms.windowing.PaneInfo;
import org.apache.beam.sdk.values.KV;
import org.jspecify.annotations.Nullable;

/** The state and timers of one share of a stateful step's keys. One task at a time owns it. */
final class StateGroup {
  final int index;
  final Lane lane;
  final JobContext job;
  final Probe probe;
  final Declarations declared;
  final WindowMap<WindowState> windows = new WindowMap<>();
  final ChangeLog<KeyState> changes =
      new ChangeLog<>(key -> key.window.gone || (key.removed && !key.saved));

  /** The watermark that the DoFn sees: first the batch's old one, then its new one. */
  long watermark = Times.START;

  long size;
  long timersSet;

  private final long allowedLateness;
  private final boolean logsChanges;
  private final Supplier<FnRunner> newRunner;
  private final List<Supplier<UserState>> makers;
  private final AlarmQueue<Event> eventTime = new AlarmQueue<>();
  private final AlarmQueue<Event> processingTime = new AlarmQueue<>();
  private final Holds holds = new Holds();
  private final Preload preload = new Preload();
  private @Nullable FnRunner runner;

  StateGroup(Stage stage, int index, Declarations declared, Supplier<FnRunner> newRunner) {
    this.index = index;
    this.lane = stage.lane(index);
    this.job = stage.job();
    this.probe = job.probe(stage.step());
    this.declared = declared;
    this.allowedLateness = stage.step().input().windowing().getAllowedLateness().getMillis();
    this.logsChanges = job.settings().checkpoints();
    this.newRunner = newRunner;
    this.makers = declared.makers();
  }

  FnRunner runner() {
    if (runner == null) {
      runner = newRunner.get();
    }
    return runner;
  }

  /** Takes rows that each have one window. */
  void addRows(Rows rows) {
    for (int row = 0; row < rows.size(); row++) {
      if (row % Preload.RUN == 0) {
        preload(rows, row, Math.min(row + Preload.RUN, rows.size()));
      }
      job.checkRunning();
      Envelope envelope = rows.envelope(row);
      KeyState key = key(rows.id(row), rows.hash(row), envelope);
      if (declared.sorted) {
        sort(key, rows.value(row), rows.timestamp(row), envelope);
      } else {
        runner().process(new KeyedCall(this, key, rows.value(row), rows.timestamp(row), envelope));
      }
      done(key);
    }
  }

  private void preload(Rows rows, int from, int to) {
    long loaded = rows.preload(from, to);
    @Nullable KeyState[] keys = new KeyState[to - from];
    for (int row = from; row < to; row++) {
      WindowState window = windows.get(rows.envelope(row));
      keys[row - from] = window == null ? null : window.keys.first(rows.hash(row));
      loaded += rows.value(row) instanceof KV<?, ?> pair ? Preload.of(pair.getValue()) : 0;
    }
    for (KeyState key : keys) {
      loaded += key == null ? 0 : key.preload() + key.slots.length;
    }
    for (int slot = 0; slot < makers.size(); slot++) {
      for (KeyState key : keys) {
        loaded += key != null && key.slots[slot] instanceof UserState state ? state.preload() : 0;
      }
    }
    preload.keep(loaded);
  }

  KeyState key(Object id, int hash, Envelope envelope) {
    WindowState window = windows.get(envelope);
    if (window == null) {
      window =
          windows.add(new WindowState(envelope, Times.expiry(envelope.end(), allowedLateness)));
      eventTime.schedule(window.expire);
      holds.move(Times.NEVER, hold(window));
    }
    KeyState key = window.keys.get(id, hash);
    if (key == null) {
      key = new KeyState(id, hash, window, declared);
      window.keys.add(key);
      size++;
    }
    return key;
  }

  /** What the expiry callback writes bears the window's last time. */
  private long hold(WindowState window) {
    return declared.onExpiry ? window.window.end() - 1 : Times.NEVER;
  }

  UserState state(KeyState key, int slot) {
    Object state = key.slots[slot];
    if (state == null) {
      state = makers.get(slot).get();
      key.slots[slot] = state;
    }
    return (UserState) state;
  }

  /** Ends a visit to a key. */
  private void done(KeyState key) {
    if (logsChanges && !key.changed) {
      key.changed = true;
      changes.add(key);
    }
    removeIfEmpty(key);
  }

  /** A key that holds nothing takes no room, unless the DoFn is to hear of its window's expiry. */
  void removeIfEmpty(KeyState key) {
    if (!declared.onExpiry && key.holdsNothing()) {
      key.window.keys.remove(key);
      key.removed = true;
      size--;
    }
  }

  void sort(KeyState key, @Nullable Object value, long timestamp, Envelope envelope) {
    if (key.sorted == null) {
      key.sorted = new SortedRows(key, allowedLateness);
    }
    long first = key.sorted.first();
    key.sorted.add(value, timestamp, envelope);
    holds.move(first, key.sorted.first());
    eventTime.schedule(key.sorted);
  }

  SortedRows.Waiting takeFirst(SortedRows rows) {
    SortedRows.Waiting row = rows.take();
    holds.move(row.timestamp(), rows.first());
    eventTime.schedule(rows);
    return row;
  }

  void release(SortedRows rows) {
    SortedRows.Waiting row = takeFirst(rows);
    runner().process(new KeyedCall(this, rows.owner, row.value(), row.timestamp(), row.envelope()));
    done(rows.owner);
  }

  void set(KeyTimer timer, long time, long outputTime) {
    long held = timer.hold();
    if (timer.time == Times.NEVER) {
      timer.owner.timers++;
      timersSet++;
    }
    timer.time = time;
    timer.outputTime = outputTime;
    holds.move(held, timer.hold());
    (timer.kind.eventTime() ? eventTime : processingTime).schedule(timer);
  }

  void clear(KeyTimer timer) {
    if (timer.time != Times.NEVER) {
      holds.move(timer.hold(), Times.NEVER);
      timer.time = Times.NEVER;
      timer.owner.timers--;
      timersSet--;
    }
    timer.owner.forget(timer);
  }

  void fire(KeyTimer timer) {
    KeyState key = timer.owner;
    long time = timer.time;
    // A timer with no output time may write nothing, and Beam says so with a time past the end.
    long outputTime = Math.min(timer.outputTime, Times.END + 1);
    clear(timer);
    KeyedCall call = new KeyedCall(this, key, null, outputTime, envelope(key.window), timer, time);
    String id = timer.kind.id();
    if (timer.kind.family()) {
      runner().inBundle(invoker -> invoker.invokeOnTimer(timer.tag, id, call));
    } else {
      runner().inBundle(invoker -> invoker.invokeOnTimer(id, "", call));
    }
    done(key);
  }

  private Envelope envelope(WindowState window) {
    return job.draining ? window.window.with(PaneInfo.NO_FIRING, Metadata.DRAINED) : window.window;
  }

  /**
   * Processing-time timers that are still set fire first, so that nothing they would have written
   * is lost. The window then queues up again, behind any event-time timers that they set.
   */
  void expire(WindowState window) {
    if (!window.expiring && processingTime.earliest() != Times.NEVER) {
      window.expiring = true;
      for (KeyState key : window.keys) {
        for (KeyTimer timer : key.pendingTimers()) {
          if (timer.time != Times.NEVER && !timer.kind.eventTime()) {
            fire(timer);
          }
        }
      }
      eventTime.schedule(window.expire);
      return;
    }
    window.gone = true;
    if (declared.onExpiry) {
      for (KeyState key : window.keys) {
        KeyedCall call = new KeyedCall(this, key, null, window.window.end() - 1, envelope(window));
        runner().inBundle(invoker -> invoker.invokeOnWindowExpiration(call));
      }
    }
    discard(window);
  }

  void discard(WindowState window) {
    window.gone = true;
    for (KeyState key : window.keys) {
      key.pendingTimers().forEach(this::clear);
      while (key.sorted != null && key.sorted.first() != Times.NEVER) {
        takeFirst(key.sorted);
      }
    }
    holds.move(hold(window), Times.NEVER);
    windows.remove(window);
    size -= window.keys.size();
  }

  /** Fires what is due, in time order, what the callbacks set included. */
  void advance(long watermark, long now) {
    this.watermark = watermark;
    while (true) {
      job.checkRunning();
      Event event = eventTime.poll(Event.upTo(watermark));
      event = event == null ? processingTime.poll(Event.upTo(now)) : event;
      if (event == null) {
        return;
      }
      event.happen(this);
    }
  }

  boolean isDue(long watermark, long now) {
    return eventTime.earliest() <= Event.upTo(watermark)
        || processingTime.earliest() <= Event.upTo(now);
  }

  long hold() {
    return holds.earliest();
  }

  /** The keys of about one in {@code stride}, in every window. */
  Stream<KeyState> keys(int stride) {
    return windows.values().stream().flatMap(window -> window.keys.sample(stride));
  }
}
