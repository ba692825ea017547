package dev.tidemark.cli.job;

import org.jspecify.annotations.Nullable;

/** A step of a job file failed on its data. The message names the place and the row. */
public final class JobFailure extends RuntimeException {
  public JobFailure(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
