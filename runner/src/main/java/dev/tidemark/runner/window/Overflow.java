package dev.tidemark.runner.window;

import dev.tidemark.runner.exchange.Buffers;
import dev.tidemark.runner.exchange.RowBuffer;
import dev.tidemark.runner.exchange.RowCodec;
import dev.tidemark.runner.exchange.SpillSpace;
import dev.tidemark.runner.flow.Commit;
import dev.tidemark.runner.flow.Snapshot;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/**
 * The cells of bounded input that did not fit in memory, on disk in parts by hash. All cells of one
 * key and window are in one part, so each part can be merged and fired on its own.
 */
final class Overflow {
  private static final int PARTS = 64;

  /** How many times the cells have been split into parts, this time included. */
  final int depth;

  /** Whether windows are made of several cells, by merging or from slices. */
  private final boolean byKeyAlone;

  private final List<RowBuffer> parts = Stream.generate(RowBuffer::new).limit(PARTS).toList();
  private final Buffers buffers;

  Overflow(Grouping grouping, SpillSpace space, RowCodec codec, int depth) {
    this.depth = depth;
    this.byKeyAlone = grouping.windowing.needsMerge() || grouping.grid != null;
    this.buffers = new Buffers(space, codec, parts);
  }

  void add(Stream<Cell> cells) throws IOException {
    cells.forEach(
        cell -> {
          long hash = cell.hash + (byKeyAlone ? 0 : 31 * cell.end()) + depth;
          int part = (int) (Long.rotateLeft(hash * 0x9E3779B97F4A7C15L, 6 * depth) & (PARTS - 1));
          buffers.addUnsized(parts.get(part), cell.id, cell.hash, cell, cell.window());
        });
    buffers.spill();
  }

  /** Reads one part after another, and calls {@code endOfPart} after each. */
  void drain(Buffers.Reader reader, Commit endOfPart) throws Exception {
    for (RowBuffer part : parts) {
      if (!part.isEmpty()) {
        buffers.drain(part, reader);
        endOfPart.run();
      }
    }
  }

  void referFrom(Snapshot snapshot) throws IOException {
    buffers.referFrom(snapshot);
  }
}
