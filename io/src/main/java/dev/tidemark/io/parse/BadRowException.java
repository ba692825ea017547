package dev.tidemark.io.parse;

import dev.tidemark.io.InputException;

/** A record could not be read. */
public final class BadRowException extends InputException {
  private static final long serialVersionUID = 1;

  private final BadRow row;

  public BadRowException(BadRow row) {
    this(row, "");
  }

  /** As the other constructor, with {@code advice} added to the message. */
  public BadRowException(BadRow row, String advice) {
    super(row.message() + advice);
    this.row = row;
  }

  public BadRow row() {
    return row;
  }
}
