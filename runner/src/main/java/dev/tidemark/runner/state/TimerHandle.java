package dev.tidemark.runner.state;

import dev.tidemark.runner.flow.Times;
import org.apache.beam.sdk.state.Timer;
import org.joda.time.Duration;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/** What a DoFn sets a timer through during one call. */
final class TimerHandle implements Timer {
  private final KeyedCall call;
  private final Declarations.TimerKind kind;
  private final String tag;
  private long offset;
  private long period;
  private @Nullable Instant outputTime;
  private boolean noOutput;

  TimerHandle(KeyedCall call, Declarations.TimerKind kind, String tag) {
    this.call = call;
    this.kind = kind;
    this.tag = tag;
  }

  @Override
  public void set(Instant time) {
    set(time.getMillis());
  }

  @Override
  public void setRelative() {
    long now = call.now(kind);
    long time = now + Math.min(offset, Times.END - now);
    if (period != 0) {
      long past = time % period;
      time = past == 0 ? now : now + period - past;
    }
    set(kind.eventTime() ? Math.min(time, call.state.window.expiry - 1) : time);
  }

  private void set(long time) {
    long lastTime = call.state.window.expiry - 1;
    long output = kind.eventTime() ? time : call.time();
    if (outputTime != null) {
      output = call.checked(outputTime, "set a timer with output timestamp");
    }
    if ((kind.eventTime() && time > lastTime) || (outputTime != null && output > lastTime)) {
      throw new IllegalArgumentException(
          String.format(
              "Cannot set timer '%s' for %s with output timestamp %s: that is after the expiration"
                  + " of its window at %s",
              kind.name(),
              Instant.ofEpochMilli(time),
              Instant.ofEpochMilli(output),
              Instant.ofEpochMilli(lastTime)));
    }
    call.group.set(
        call.state.timer(kind, tag),
        Math.max(Times.START, Math.min(time, Times.END)),
        noOutput ? Times.NEVER : output);
  }

  @Override
  public void clear() {
    call.group.clear(call.state.timer(kind, tag));
  }

  @Override
  public Timer offset(Duration offset) {
    this.offset = offset.getMillis();
    return this;
  }

  @Override
  public Timer align(Duration period) {
    this.period = period.getMillis();
    return this;
  }

  @Override
  public Timer withOutputTimestamp(Instant time) {
    outputTime = time;
    noOutput = false;
    return this;
  }

  @Override
  public Timer withNoOutputTimestamp() {
    outputTime = null;
    noOutput = true;
    return this;
  }

  @Override
  public Instant getCurrentRelativeTime() {
    return Instant.ofEpochMilli(call.now(kind));
  }
}
