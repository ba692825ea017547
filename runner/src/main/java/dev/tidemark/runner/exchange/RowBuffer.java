package dev.tidemark.runner.exchange;

import dev.tidemark.runner.flow.Block;
import dev.tidemark.runner.flow.Envelope;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A queue of rows: first those that were spilled, then those in memory. {@link Buffers} fills it.
 */
public final class RowBuffer {
  private static final int FIRST_RUN = 8;
  private static final int LONGEST_RUN = 1024;

  private List<Block> blocks = new ArrayList<>(0);
  private List<Rows> runs = new ArrayList<>(0);
  private @Nullable Rows last;

  /** The rows of the last {@code copiedBlocks} blocks, which need not be read back. */
  private List<Rows> copies = List.of();

  private int copiedBlocks;

  void add(
      @Nullable Object id, int hash, @Nullable Object value, long timestamp, Envelope envelope) {
    Rows run = last;
    if (run == null || run.size() == run.capacity()) {
      // New arrays are young like the rows in them, which spares the collector's write barrier.
      run = new Rows(run == null ? FIRST_RUN : Math.min(LONGEST_RUN, 4 * run.capacity()));
      runs.add(run);
      last = run;
    }
    run.add(id, hash, value, timestamp, envelope);
  }

  public boolean isEmpty() {
    return last == null && blocks.isEmpty();
  }

  long rowsInMemory() {
    long rows = 0;
    for (Rows run : runs) {
      rows += run.size();
    }
    for (Rows run : copies) {
      rows += run.size();
    }
    return rows;
  }

  boolean hasUnwrittenRows() {
    return last != null;
  }

  /** Keeps the rows that the newest {@code count} blocks were written from. */
  void keepCopies(List<Rows> rows, int count) {
    copies = copiedBlocks == 0 ? new ArrayList<>() : copies;
    copies.addAll(rows);
    copiedBlocks += count;
  }

  int copiedBlocks() {
    return copiedBlocks;
  }

  List<Rows> takeCopies() {
    List<Rows> taken = copies;
    copies = List.of();
    copiedBlocks = 0;
    return taken;
  }

  /** The rows that were spilled. */
  public List<Block> blocks() {
    return blocks;
  }

  List<Block> takeBlocks() {
    List<Block> taken = blocks;
    blocks = new ArrayList<>(0);
    return taken;
  }

  List<Rows> takeMemory() {
    List<Rows> taken = runs;
    runs = new ArrayList<>(0);
    last = null;
    return taken;
  }
}
