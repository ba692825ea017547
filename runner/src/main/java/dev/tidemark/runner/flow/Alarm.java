package dev.tidemark.runner.flow;

/** Something that is due when a clock reaches a time. */
public interface Alarm {
  /** The time, or {@link Times#NEVER} if the alarm is off. It may change at any moment. */
  long due();

  /** The time of the alarm's place in its queue, or {@link Times#NEVER}. Only the queue sets it. */
  long queuedAt();

  void queuedAt(long time);
}
