package dev.tidemark.runner.engine;

import org.jspecify.annotations.Nullable;

/** The job's state has outgrown the heap. */
final class HeapFullException extends RuntimeException {
  private static final long serialVersionUID = 1;

  HeapFullException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
