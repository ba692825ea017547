package dev.tidemark.runner.window;

import static java.util.Objects.requireNonNull;

import dev.tidemark.runner.exchange.Sizes;
import dev.tidemark.runner.exchange.SpillSpace;
import dev.tidemark.runner.flow.Bag;
import dev.tidemark.runner.flow.Block;
import dev.tidemark.runner.flow.Records;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.beam.sdk.coders.Coder;
import org.jspecify.annotations.Nullable;

/** Keeps the rows themselves, for GroupByKey. */
final class BagFold implements Fold {
  private final Coder<Object> coder;

  /** The rows that went into bags since they were last spilled. */
  private long rows;

  private long rowsSized;
  private long bytes;
  private @Nullable Object lastValue;

  BagFold(Coder<Object> coder) {
    this.coder = coder;
  }

  /** A bag whose older rows may be on disk. That happens only as bounded input is merged. */
  private static final class Rows extends Bag {
    List<Block> spilled = List.of();
  }

  private static Rows bag(@Nullable Object accumulator) {
    return (Rows) requireNonNull(accumulator);
  }

  @Override
  public Object create() {
    return new Rows();
  }

  @Override
  public @Nullable Object add(@Nullable Object accumulator, @Nullable Object value) {
    bag(accumulator).add(value);
    if ((rows++ & 63) == 0) {
      lastValue = value;
    }
    return accumulator;
  }

  @Override
  public @Nullable Object merge(@Nullable Object into, @Nullable Object other) {
    for (Object value : bag(other).view()) {
      add(into, value);
    }
    if (!bag(other).spilled.isEmpty()) {
      bag(into).spilled =
          Stream.concat(bag(into).spilled.stream(), bag(other).spilled.stream()).toList();
    }
    bag(into).forgetSaved();
    return into;
  }

  @Override
  public Object extract(@Nullable Object accumulator) {
    Rows bag = bag(accumulator);
    return bag.spilled.isEmpty() ? bag.view() : new SpilledValues(bag.spilled, bag.view(), coder);
  }

  @Override
  public Object peek(@Nullable Object accumulator) {
    return extract(accumulator);
  }

  @Override
  public void save(@Nullable Object accumulator, OutputStream out, boolean whole)
      throws IOException {
    if (!bag(accumulator).spilled.isEmpty()) {
      throw new IllegalStateException("A bag with rows on disk cannot be saved");
    }
    bag(accumulator).save(out, coder, whole);
  }

  @Override
  public @Nullable Object load(@Nullable Object accumulator, InputStream in) throws IOException {
    bag(accumulator).load(in, coder);
    return accumulator;
  }

  @Override
  public long heapBytes(long count, List<Cell> sample) throws IOException {
    if (rows > rowsSized) {
      bytes += (rows - rowsSized) * Sizes.onHeap(Sizes.encoded(coder, lastValue));
      rowsSized = rows;
    }
    return bytes + count * Sizes.onHeap(8);
  }

  /** The bytes that rows take, as last guessed. */
  long rowBytes() {
    return bytes;
  }

  /** Says that no bag holds rows in memory any more. */
  void emptied() {
    rows = 0;
    rowsSized = 0;
    bytes = 0;
  }

  /** Moves the rows of these cells to a file, which stays until the job ends. */
  void spill(Iterator<Cell> cells, SpillSpace space) throws IOException {
    try (SpillSpace.File file = space.newFile()) {
      while (cells.hasNext()) {
        Rows bag = bag(cells.next().accumulator);
        List<Block> blocks = new ArrayList<>(bag.spilled);
        Records out = new Records(block -> blocks.add(file.append(block)));
        for (Object value : bag.view()) {
          // The flag gives a value that encodes to nothing a length.
          out.flag(true);
          coder.encode(value, out);
          out.endRecord();
        }
        out.finish();
        bag.spilled = blocks;
        bag.clear();
      }
    }
    emptied();
  }
}
