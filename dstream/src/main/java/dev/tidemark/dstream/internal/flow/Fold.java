package dev.tidemark.dstream.internal.flow;

import dev.tidemark.dstream.internal.coder.AnyCoder;
import dev.tidemark.dstream.internal.coder.Copies;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.Iterator;
import org.apache.beam.sdk.coders.AtomicCoder;
import org.apache.beam.sdk.coders.BooleanCoder;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.CoderRegistry;
import org.apache.beam.sdk.transforms.Combine.CombineFn;
import org.apache.beam.sdk.util.UserCodeException;

/**
 * Spark's three combining functions as a {@code CombineFn}. They may change their arguments, so
 * they get copies of whatever another window or stream may read again.
 */
public final class Fold<V, C> extends CombineFn<V, Fold.Cell<C>, C> {
  private static final long serialVersionUID = 1;

  /** Makes a result from the first value. */
  public interface First<V, C> extends Serializable {
    C apply(V value) throws Exception;
  }

  /** Adds a value, or another result, to a result. */
  public interface Next<C, V> extends Serializable {
    C apply(C result, V value) throws Exception;
  }

  /** A result so far, which may be null, or none. */
  @SuppressWarnings("NullAway.Init") // The value is read only when the cell is full.
  public static final class Cell<C> {
    private boolean full;
    private C value;

    @Override
    public String toString() {
      return full ? "{" + value + "}" : "{}";
    }
  }

  private final First<V, C> first;
  private final Next<C, V> add;
  private final Next<C, C> merge;

  public Fold(First<V, C> first, Next<C, V> add, Next<C, C> merge) {
    this.first = first;
    this.add = add;
    this.merge = merge;
  }

  /** For a function that merges two values into one. */
  public static <V> Fold<V, V> of(Next<V, V> function) {
    return new Fold<>(value -> value, function, function);
  }

  @Override
  public Cell<C> createAccumulator() {
    return new Cell<>();
  }

  @Override
  public Cell<C> addInput(Cell<C> cell, V value) {
    try {
      cell.value = cell.full ? add.apply(cell.value, value) : first.apply(Copies.of(value));
    } catch (Exception e) {
      throw unchecked(e);
    }
    cell.full = true;
    return cell;
  }

  @Override
  public Cell<C> mergeAccumulators(Iterable<Cell<C>> cells) {
    Iterator<Cell<C>> rest = cells.iterator();
    Cell<C> merged = rest.hasNext() ? rest.next() : new Cell<>();
    while (rest.hasNext()) {
      Cell<C> cell = rest.next();
      if (cell.full) {
        C value = Copies.of(cell.value);
        try {
          merged.value = merged.full ? merge.apply(merged.value, value) : value;
        } catch (Exception e) {
          throw unchecked(e);
        }
        merged.full = true;
      }
    }
    return merged;
  }

  @Override
  public C extractOutput(Cell<C> cell) {
    return cell.value;
  }

  @Override
  public Coder<Cell<C>> getAccumulatorCoder(CoderRegistry registry, Coder<V> input) {
    return new CellCoder<>();
  }

  @Override
  public Coder<C> getDefaultOutputCoder(CoderRegistry registry, Coder<V> input) {
    return AnyCoder.values();
  }

  private static RuntimeException unchecked(Exception e) {
    return e instanceof RuntimeException runtime ? runtime : UserCodeException.wrap(e);
  }

  private static final class CellCoder<C> extends AtomicCoder<Cell<C>> {
    private static final long serialVersionUID = 1;

    @Override
    public void encode(Cell<C> cell, OutputStream out) throws IOException {
      BooleanCoder.of().encode(cell.full, out);
      AnyCoder.<C>values().encode(cell.value, out);
    }

    @Override
    public Cell<C> decode(InputStream in) throws IOException {
      Cell<C> cell = new Cell<>();
      cell.full = BooleanCoder.of().decode(in);
      cell.value = AnyCoder.<C>values().decode(in);
      return cell;
    }
  }
}
