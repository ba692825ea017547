package dev.tidemark.runner.exchange;

import dev.tidemark.runner.flow.Block;
import dev.tidemark.runner.flow.Envelope;
import dev.tidemark.runner.flow.Keys;
import dev.tidemark.runner.flow.Receiver;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The way from the lanes of earlier stages to one operator. Each lane writes to buffers of its own,
 * one for each partition, and the operator drains them later in the same batch.
 */
public final class Exchange {
  /** Rows for any worker are cut into about this many pieces, so that slow ones spread out. */
  private static final int PIECES = 128;

  private final SpillSpace space;
  private final RowCodec codec;
  private final int partitions;
  private final List<Writer> writers = new CopyOnWriteArrayList<>();

  public Exchange(SpillSpace space, RowCodec codec, int partitions) {
    this.space = space;
    this.codec = codec;
    this.partitions = partitions;
  }

  /** One lane's end of the exchange. */
  public final class Writer {
    private final RowBuffer[] parts = new RowBuffer[partitions];
    private final Buffers buffers;

    private Writer() {
      Arrays.setAll(parts, partition -> new RowBuffer());
      buffers = new Buffers(space, codec, Arrays.asList(parts));
    }

    /** Adds a row to the partition that owns {@code hash}. */
    public void add(
        @Nullable Object id, int hash, @Nullable Object value, long timestamp, Envelope envelope) {
      buffers.add(parts[Keys.group(hash, parts.length)], id, hash, value, timestamp, envelope);
    }

    public boolean hasRows(int partition) {
      return !parts[partition].isEmpty();
    }

    public void drain(int partition, Buffers.Reader reader) throws Exception {
      buffers.drain(parts[partition], reader);
    }
  }

  /** Some rows for any worker to take. */
  @FunctionalInterface
  public interface Piece {
    void sendTo(Receiver receiver) throws IOException;
  }

  public Writer newWriter() {
    Writer writer = new Writer();
    writers.add(writer);
    return writer;
  }

  /** A new writer for rows that have no key. */
  public Receiver newInlet() {
    Writer writer = newWriter();
    return (value, timestamp, envelope) -> writer.add(null, 0, value, timestamp, envelope);
  }

  /** The writers, in the order that they were made. */
  public List<Writer> writers() {
    return writers;
  }

  public boolean hasRows(int partition) {
    for (Writer writer : writers) {
      if (writer.hasRows(partition)) {
        return true;
      }
    }
    return false;
  }

  public void drain(int partition, Buffers.Reader reader) throws Exception {
    for (Writer writer : writers) {
      if (writer.hasRows(partition)) {
        writer.drain(partition, reader);
      }
    }
  }

  /** Takes all rows of an exchange that has one partition. */
  public List<Piece> takePieces() {
    List<Piece> pieces = new ArrayList<>();
    List<Rows> runs = new ArrayList<>();
    for (Writer writer : writers) {
      for (Block block : writer.parts[0].takeBlocks()) {
        pieces.add(
            receiver ->
                writer.buffers.read(block).forEach(rows -> rows.sendTo(receiver, 0, rows.size())));
      }
      runs.addAll(writer.parts[0].takeMemory());
    }
    int length = 1 + runs.stream().mapToInt(Rows::size).sum() / PIECES;
    for (Rows rows : runs) {
      for (int start = 0; start < rows.size(); start += length) {
        int from = start;
        pieces.add(receiver -> rows.sendTo(receiver, from, Math.min(from + length, rows.size())));
      }
    }
    return pieces;
  }

  /** Call after draining, when no task runs. */
  public void recount() {
    for (Writer writer : writers) {
      writer.buffers.recount();
    }
  }
}
