package dev.tidemark.runner.inspect;

import org.joda.time.Instant;

/**
 * What holds a watermark back.
 *
 * @param step the name of the step where the hold lies
 * @param detail which split, window or timer. For a source it is the reader's {@code toString()} if
 *     its class defines one, so a reader can name a partition, and else the split's number.
 * @param at the time that the watermark is held at
 */
public record Holder(Kind kind, String step, String detail, Instant at) {
  /** The kinds of hold. */
  public enum Kind {
    /** A source split, or the unread part of a splittable DoFn's input. */
    SOURCE,
    /** An open window of an earlier step. */
    WINDOW,
    /** The output time of a pending timer. */
    TIMER,
    /** Rows that wait for a side input, a checkpoint or the end of a bundle. */
    WAITING_ROWS,
    /** Nothing: all input has ended. */
    NONE
  }
}
