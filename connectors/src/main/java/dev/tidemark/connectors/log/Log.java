package dev.tidemark.connectors.log;

import java.io.Serializable;
import java.util.Map;

/** Messages that a server keeps in order, in partitions, and can replay from a position. */
public interface Log extends Serializable {
  /** What a checkpoint's positions belong to, such as "Kafka topic rides". No address or secret. */
  String name();

  /**
   * Connects to the server.
   *
   * @param positions where to go on in each partition, as earlier slices gave them
   * @throws dev.tidemark.connectors.ConnectorException if the server cannot be reached or refuses
   */
  Cursor open(Map<String, String> positions);
}
