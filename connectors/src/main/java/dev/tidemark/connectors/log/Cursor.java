package dev.tidemark.connectors.log;

import java.util.List;
import java.util.Map;

/** An open {@link Log}. One thread at a time fetches from it and closes it. */
public interface Cursor extends AutoCloseable {
  /**
   * Waits briefly for news, and outlasts a server that is down. The first call returns at once,
   * with a slice for each partition that is to be read.
   */
  List<Slice> fetch() throws InterruptedException;

  /** Says that a checkpoint holds these positions. Any thread may call it. */
  default void acknowledge(Map<String, String> positions) {}

  @Override
  void close();
}
