package dev.tidemark.runner.flow;

/** Where an operator writes its part of one checkpoint. */
public interface Snapshot {
  /** A few bytes that every checkpoint holds anew, such as watermarks and positions. */
  Output head();

  /**
   * Whether the records must hold all state. Otherwise they add to those of the checkpoint before.
   */
  boolean full();

  /** Makes this snapshot full. Call it before writing any record. */
  void startOver();

  /** Opens a run of records. Workers may each write one at the same time. */
  Records records();

  /** Makes a block of spilled rows a part of the checkpoint, without copying it. */
  void refer(Block block);
}
