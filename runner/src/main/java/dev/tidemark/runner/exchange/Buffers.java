package dev.tidemark.runner.exchange;

import dev.tidemark.runner.flow.Block;
import dev.tidemark.runner.flow.Envelope;
import dev.tidemark.runner.flow.Input;
import dev.tidemark.runner.flow.Keys;
import dev.tidemark.runner.flow.Output;
import dev.tidemark.runner.flow.Records;
import dev.tidemark.runner.flow.Snapshot;
import dev.tidemark.runner.flow.Times;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The row buffers that one thread fills. It sizes them by encoding a row now and then, and spills
 * them all to one file when the job's memory is short. It never blocks and never refuses a row.
 */
public final class Buffers {
  private static final long BYTES_BETWEEN_SAMPLES = 256 << 10;
  private static final int MOST_ROWS_BETWEEN_SAMPLES = 2048;

  /** Rows this large are sampled often, so most samples take them to be like the last. */
  private static final long LARGE_ROW_BYTES = 16 << 10;

  private static final int SAMPLES_PER_LARGE_ROW = 8;

  /** What a row takes in its buffer, beside its key and value. */
  private static final int ROW_BYTES = 24;

  private final SpillSpace space;
  private final SpillSpace.Share share;
  private final RowCodec codec;
  private final Collection<RowBuffer> buffers;
  private long rowBytes;
  private long heldBytes;
  private int interval = 1;
  private int untilSample = 1;
  private int untilMeasure;

  /** Takes rows, one run at a time. */
  @FunctionalInterface
  public interface Reader {
    void read(Rows rows) throws Exception;
  }

  /** {@code buffers} is a live view of the buffers to look after. */
  public Buffers(SpillSpace space, RowCodec codec, Collection<RowBuffer> buffers) {
    this.space = space;
    this.share = space.shareForRows();
    this.codec = codec;
    this.buffers = buffers;
  }

  public void add(
      RowBuffer buffer,
      @Nullable Object id,
      int hash,
      @Nullable Object value,
      long timestamp,
      Envelope envelope) {
    buffer.add(id, hash, value, timestamp, envelope);
    if (--untilSample == 0) {
      try {
        sample(id, value);
      } catch (IOException e) {
        throw new UncheckedIOException(e.getMessage(), e);
      }
    }
  }

  /** Adds a row that takes no more memory than it did, and is about to be spilled. */
  public void addUnsized(RowBuffer buffer, Object id, int hash, Object value, Envelope envelope) {
    buffer.add(id, hash, value, Times.START, envelope);
  }

  private void sample(@Nullable Object id, @Nullable Object value) throws IOException {
    long size = rowBytes;
    if (--untilMeasure <= 0) {
      size = measure(id, value);
      rowBytes = rowBytes == 0 ? size : (3 * rowBytes + size) / 4;
      untilMeasure = size > LARGE_ROW_BYTES ? SAMPLES_PER_LARGE_ROW : 1;
    }
    heldBytes += interval * size;
    long fitting = Math.max(1, BYTES_BETWEEN_SAMPLES / rowBytes);
    interval = (int) Math.min(Math.min(2L * interval, fitting), MOST_ROWS_BETWEEN_SAMPLES);
    untilSample = interval;
    if (share.set(heldBytes)) {
      spill();
    }
  }

  private long measure(@Nullable Object id, @Nullable Object value) throws IOException {
    long encoded = Sizes.encoded(codec.values(), value);
    if (rowBytes == 0 && encoded < BYTES_BETWEEN_SAMPLES) {
      // A coder that cannot read its own bytes fails the job now, not at some spill or restart.
      Output bytes = new Output();
      codec.values().encode(value, bytes);
      codec.values().decode(new Input(bytes.take()));
    }
    Keys keys = codec.keys();
    long keyBytes =
        keys == null || id == null ? 0 : Sizes.onHeap(Sizes.encoded(keys.coder(), Keys.key(id)));
    return ROW_BYTES + Sizes.onHeap(encoded) + keyBytes;
  }

  /** Moves every row that is in memory to disk. */
  public void spill() throws IOException {
    write();
    buffers.forEach(RowBuffer::takeCopies);
    recount();
  }

  /** Puts every row on disk, and keeps it in memory as well until that is short. */
  public void write() throws IOException {
    if (buffers.stream().anyMatch(RowBuffer::hasUnwrittenRows)) {
      try (SpillSpace.File file = space.newFile()) {
        for (RowBuffer buffer : buffers) {
          int before = buffer.blocks().size();
          Records out = new Records(bytes -> buffer.blocks().add(file.append(bytes)));
          List<Rows> runs = buffer.takeMemory();
          for (Rows rows : runs) {
            codec.write(rows, out);
          }
          out.finish();
          buffer.keepCopies(runs, buffer.blocks().size() - before);
        }
      }
    }
  }

  /** Gives back the memory of rows that have been drained. */
  public void recount() {
    long rows = 0;
    for (RowBuffer buffer : buffers) {
      rows += buffer.rowsInMemory();
    }
    heldBytes = rows * rowBytes;
    share.set(heldBytes);
  }

  /**
   * Empties a buffer into {@code reader}, in order. Threads may drain different buffers at once.
   */
  public void drain(RowBuffer buffer, Reader reader) throws Exception {
    List<Block> blocks = buffer.takeBlocks();
    int unread = blocks.size() - buffer.copiedBlocks();
    for (Block block : blocks.subList(0, unread)) {
      for (Rows rows : read(block)) {
        reader.read(rows);
      }
    }
    for (Block block : blocks.subList(unread, blocks.size())) {
      space.release(block);
    }
    List<Rows> runs = buffer.takeMemory();
    runs.addAll(0, buffer.takeCopies());
    Collections.reverse(runs);
    while (!runs.isEmpty()) {
      reader.read(runs.remove(runs.size() - 1));
    }
  }

  List<Rows> read(Block block) throws IOException {
    List<Rows> rows = codec.read(block);
    space.release(block);
    return rows;
  }

  /** Spills the rows and makes them part of a checkpoint. */
  public void referFrom(Snapshot snapshot) throws IOException {
    spill();
    for (RowBuffer buffer : buffers) {
      buffer.blocks().forEach(snapshot::refer);
    }
  }
}
