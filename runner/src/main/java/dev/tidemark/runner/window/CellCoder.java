package dev.tidemark.runner.window;

import dev.tidemark.runner.exchange.RowCodec;
import dev.tidemark.runner.flow.Envelope;
import dev.tidemark.runner.flow.Input;
import dev.tidemark.runner.flow.Output;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.beam.sdk.coders.CustomCoder;

/** Lets a cell travel as the value of a row, whose key and window are the cell's own. */
final class CellCoder extends CustomCoder<Object> {
  private static final long serialVersionUID = 1;

  private final transient ThreadLocal<Fold> folds;

  private CellCoder(Grouping grouping) {
    this.folds = ThreadLocal.withInitial(grouping::newFold);
  }

  static RowCodec rows(Grouping grouping) {
    return new RowCodec(
        grouping.keys, new CellCoder(grouping), grouping.step.input().windowCoder());
  }

  @Override
  public void encode(Object value, OutputStream stream) throws IOException {
    Output out = stream instanceof Output direct ? direct : new Output();
    ((Cell) value).save(out, folds.get(), true);
    if (out != stream) {
      stream.write(out.take());
    }
  }

  /** The cell has no key or window: those of its row count. */
  @Override
  public Object decode(InputStream stream) throws IOException {
    Fold fold = folds.get();
    Cell cell = new Cell(this, 0, Envelope.GLOBAL, fold.create());
    cell.load((Input) stream, fold);
    return cell;
  }
}
