package dev.tidemark.runner.window;

import dev.tidemark.runner.flow.Envelope;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How one key group stores its cells, and finds those whose time has come. */
interface Layout {
  /** The cell for a row in one window: found, made, or merged from several. */
  Cell cell(Object id, int hash, Envelope window);

  /** The cell that a look-up will see first, and most likely want. It is found unseen. */
  default @Nullable Cell first(int hash, Envelope window) {
    return null;
  }

  /** Does any merging that {@link #cell} left for the end of the batch's input. */
  default void finishMerging() throws Exception {}

  /** Passes each cell whose end or expiry is at or before {@code watermark} to {@link Panes}. */
  void advance(long watermark);

  /** {@link #advance} has nothing to do before this watermark. */
  long nextDue();

  long size();

  /** The cells of about one key in {@code stride}. */
  Stream<Cell> cells(int stride);

  /** The cell to load a saved one into. What earlier saves gave for its window is replaced. */
  default Cell restore(Object id, int hash, Envelope window) {
    return cell(id, hash, window);
  }

  /** The cells that a merge ended since the last call, if {@link #restore} could not tell. */
  default List<Cell> takeMergedAway() {
    return List.of();
  }

  /** Throws out a cell that was restored but had expired or been merged away since it was saved. */
  void remove(Cell cell);
}
