package dev.tidemark.connectors;

import org.jspecify.annotations.Nullable;

/** A server cannot be reached or refuses the job. The message is whole, and holds no password. */
public final class ConnectorException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public ConnectorException(String message) {
    super(message);
  }

  public ConnectorException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
