package dev.tidemark.dstream;

/** The life of a {@link JavaStreamingContext}. */
public enum StreamingContextState {
  /** Streams and outputs can be added. */
  INITIALIZED,
  /** Batches are running. */
  ACTIVE,
  /** Stopped, finished or failed, for good. */
  STOPPED
}
