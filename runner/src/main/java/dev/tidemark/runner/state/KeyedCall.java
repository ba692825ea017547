package dev.tidemark.runner.state;

import dev.tidemark.runner.flow.Envelope;
import dev.tidemark.runner.flow.Receiver;
import dev.tidemark.runner.flow.Times;
import dev.tidemark.runner.pardo.Call;
import java.util.Objects;
import org.apache.beam.sdk.state.State;
import org.apache.beam.sdk.state.TimeDomain;
import org.apache.beam.sdk.state.Timer;
import org.apache.beam.sdk.state.TimerMap;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.values.KV;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/** A call of a stateful DoFn for a row, a timer or a window's expiry. */
@SuppressWarnings("NullAway") // Beam's signatures cannot say that keys may be null.
final class KeyedCall extends Call {
  final StateGroup group;
  final KeyState state;

  /** The timer that fired, or null. */
  private final @Nullable KeyTimer timer;

  private final long fireTime;

  KeyedCall(StateGroup group, KeyState state, @Nullable Object row, long time, Envelope envelope) {
    this(group, state, row, time, envelope, null, Times.NEVER);
  }

  KeyedCall(
      StateGroup group,
      KeyState state,
      @Nullable Object row,
      long time,
      Envelope envelope,
      @Nullable KeyTimer timer,
      long fireTime) {
    super(group.runner(), row, time, envelope);
    this.group = group;
    this.state = state;
    this.timer = timer;
    this.fireTime = fireTime;
  }

  long time() {
    return timestamp;
  }

  /** What a relative timer counts from. In a timer's callback, event time is that timer's. */
  long now(Declarations.TimerKind kind) {
    if (!kind.eventTime()) {
      return group.job.now();
    }
    return timer != null && timer.kind.eventTime() ? fireTime : group.watermark;
  }

  @Override
  protected void emit(Receiver to, @Nullable Object output, long time, Envelope windows) {
    if (time > Times.END) {
      // The callback of a timer with no output time.
      checked(Instant.ofEpochMilli(time), "output with timestamp");
    }
    if (group.probe.panes.wanted()) {
      boolean ownKey = output instanceof KV<?, ?> pair && Objects.equals(pair.getKey(), key());
      Object shown = ownKey ? ((KV<?, ?>) output).getValue() : output;
      group.probe.emit(key(), shown, time, windows, cause());
    }
    super.emit(to, output, time, windows);
  }

  private String cause() {
    if (timer != null) {
      return "timer " + KeyListing.name(timer);
    }
    return state.window.gone ? "the window expired" : "";
  }

  @Override
  public Object key() {
    return state.key();
  }

  @Override
  public State state(String id, boolean alwaysFetched) {
    return group.state(state, group.declared.stateIndex(id));
  }

  @Override
  public Timer timer(String id) {
    return new TimerHandle(this, group.declared.timer(id), "");
  }

  @Override
  public TimerMap timerFamily(String id) {
    Declarations.TimerKind kind = group.declared.timer(id);
    return new TimerMap() {
      @Override
      public void set(String tag, Instant time) {
        get(tag).set(time);
      }

      @Override
      public Timer get(String tag) {
        return new TimerHandle(KeyedCall.this, kind, tag);
      }
    };
  }

  @Override
  public String timerId(DoFn<Object, Object> fn) {
    return timer.kind.family() ? timer.tag : timer.kind.id();
  }

  @Override
  public TimeDomain timeDomain(DoFn<Object, Object> fn) {
    return timer.kind.domain();
  }

  @Override
  public Instant fireTimestamp(DoFn<Object, Object> fn) {
    return Instant.ofEpochMilli(fireTime);
  }
}
