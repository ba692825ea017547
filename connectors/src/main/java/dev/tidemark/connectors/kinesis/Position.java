package dev.tidemark.connectors.kinesis;

/**
 * A place in a shard. Its text is kept in checkpoints.
 *
 * @param at a sequence number, or for {@code SINCE} a time in epoch milliseconds
 * @param skip for {@code WITHIN}, how many of the messages packed in that record are read
 * @param count how many messages the job has read from the shard, to name a bad one by
 */
record Position(Kind kind, String at, int skip, long count) {
  static final Position START = new Position(Kind.START, "-", 0, 0);
  static final Position END = new Position(Kind.END, "-", 0, 0);

  enum Kind {
    START,
    SINCE,
    WITHIN,
    AFTER,
    END
  }

  static Position since(long millis) {
    return new Position(Kind.SINCE, Long.toString(millis), 0, 0);
  }

  static Position parse(String text) {
    String[] parts = text.split(" ", -1);
    return new Position(
        Kind.valueOf(parts[0]), parts[1], Integer.parseInt(parts[2]), Long.parseLong(parts[3]));
  }

  @Override
  public String toString() {
    return kind + " " + at + " " + skip + " " + count;
  }
}
