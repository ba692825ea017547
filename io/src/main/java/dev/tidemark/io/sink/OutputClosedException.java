package dev.tidemark.io.sink;

import java.io.IOException;

/** The reader of standard output has gone, as {@code head} does when it has enough. */
public final class OutputClosedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  OutputClosedException(IOException cause) {
    super("standard output was closed", cause);
  }
}
