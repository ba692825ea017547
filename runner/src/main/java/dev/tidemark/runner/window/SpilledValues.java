package dev.tidemark.runner.window;

import dev.tidemark.runner.flow.Block;
import dev.tidemark.runner.flow.Input;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.util.common.Reiterable;
import org.apache.beam.sdk.util.common.Reiterator;
import org.jspecify.annotations.Nullable;

/** The values of a key that has more than fit in memory. It is read a block at a time. */
final class SpilledValues implements Reiterable<@Nullable Object> {
  private final List<Block> blocks;
  private final List<@Nullable Object> rest;
  private final Coder<Object> coder;

  SpilledValues(List<Block> blocks, List<@Nullable Object> rest, Coder<Object> coder) {
    this.blocks = blocks;
    this.rest = rest;
    this.coder = coder;
  }

  @Override
  public Reiterator<@Nullable Object> iterator() {
    return new Cursor(0, List.of(), 0);
  }

  @Override
  public String toString() {
    return "[values on disk]";
  }

  private List<@Nullable Object> read(Block block) {
    List<@Nullable Object> values = new ArrayList<>();
    try {
      for (Input in = block.read(); in.flag(); ) {
        values.add(coder.decode(in));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return values;
  }

  private final class Cursor implements Reiterator<@Nullable Object> {
    private int nextBlock;
    private List<@Nullable Object> values;
    private int position;

    Cursor(int nextBlock, List<@Nullable Object> values, int position) {
      this.nextBlock = nextBlock;
      this.values = values;
      this.position = position;
    }

    @Override
    public boolean hasNext() {
      for (; position == values.size() && nextBlock <= blocks.size(); nextBlock++) {
        values = nextBlock < blocks.size() ? read(blocks.get(nextBlock)) : rest;
        position = 0;
      }
      return position < values.size();
    }

    @Override
    public @Nullable Object next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      return values.get(position++);
    }

    @Override
    public Reiterator<@Nullable Object> copy() {
      return new Cursor(nextBlock, values, position);
    }
  }
}
