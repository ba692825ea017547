package dev.tidemark.runner.flow;

import java.util.List;

/**
 * An operator's part of the checkpoint that a job resumes from.
 *
 * @param records the blocks of its last full snapshot and of each later one, in order
 * @param referred the blocks that its last snapshot referred to, in order
 */
public record Saved(Input head, List<Block> records, List<Block> referred) {
  /** Reads one record. */
  @FunctionalInterface
  public interface Reader {
    void read(Input in) throws Exception;
  }

  public void forEachRecord(Reader reader) throws Exception {
    for (Block block : records) {
      for (Input in = block.read(); in.available() > 0; ) {
        reader.read(in);
      }
    }
  }
}
