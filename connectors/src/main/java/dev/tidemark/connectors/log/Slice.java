package dev.tidemark.connectors.log;

import java.util.List;
import java.util.function.IntFunction;

/**
 * The next messages of one partition, or just news of it.
 *
 * @param partition its name in checkpoints and views, such as "partition 1 of topic rides"
 * @param positionAfter gives the position to resume from once that many of the messages are read
 */
public record Slice(
    String partition, List<Message> messages, IntFunction<String> positionAfter, Status status) {

  /** What follows a slice. */
  public enum Status {
    /** There may be more to read. */
    OPEN,
    /** The server has just said that there is nothing more for now. */
    CAUGHT_UP,
    /** There will never be more. */
    ENDED
  }

  /** A slice without messages. */
  public static Slice at(String partition, String position, Status status) {
    return new Slice(partition, List.of(), read -> position, status);
  }
}
