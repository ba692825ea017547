package dev.tidemark.runner.state;

import dev.tidemark.runner.flow.Times;

/** A timer of one key and window. It fires when its clock has passed its time. */
final class KeyTimer extends Event {
  final KeyState owner;
  final Declarations.TimerKind kind;

  /** Its name within its family, or empty. */
  final String tag;

  /** NEVER while it is not set. */
  long time = Times.NEVER;

  /** The time that its callback's outputs bear, or NEVER if it holds nothing. */
  long outputTime = Times.NEVER;

  KeyTimer(KeyState owner, Declarations.TimerKind kind, String tag) {
    this.owner = owner;
    this.kind = kind;
    this.tag = tag;
  }

  /** An event-time timer fires before the watermark gets past its time, so needs no hold there. */
  long hold() {
    return time == Times.NEVER || (kind.eventTime() && outputTime >= time)
        ? Times.NEVER
        : outputTime;
  }

  @Override
  public long due() {
    return time == Times.NEVER ? Times.NEVER : order(time + 1, TIMER);
  }

  @Override
  void happen(StateGroup group) {
    group.fire(this);
  }
}
