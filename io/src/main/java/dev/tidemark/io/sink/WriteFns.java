package dev.tidemark.io.sink;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.beam.sdk.coders.VarLongCoder;
import org.apache.beam.sdk.state.StateSpec;
import org.apache.beam.sdk.state.StateSpecs;
import org.apache.beam.sdk.state.ValueState;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.transforms.windowing.PaneInfo;
import org.apache.beam.sdk.values.KV;
import org.jspecify.annotations.Nullable;

/** The last step of a {@link ResultSink}, for each kind of input and target. */
final class WriteFns {
  private WriteFns() {}

  private static boolean isEmpty(Iterable<Line> lines) {
    for (Line line : lines) {
      if (!line.isMarker()) {
        return false;
      }
    }
    return true;
  }

  /** What they have in common. */
  abstract static class WriteFn extends DoFn<KV<Integer, Iterable<Line>>, Void> {
    private static final long serialVersionUID = 1;

    final Target target;
    final Printer printer;

    WriteFn(Target target, Printer printer) {
      this.target = target;
      this.printer = printer;
    }

    /** A job that resumed into another target would leave its results in two places. */
    @Override
    public void populateDisplayData(DisplayData.Builder builder) {
      String path = target.path();
      String place =
          path == null ? "standard output" : Path.of(path).toAbsolutePath().normalize().toString();
      builder.add(DisplayData.item("fingerprint", printer.format() + " to " + place));
    }
  }

  /** Complete data. Doing this twice leaves the same files, so it needs no checkpoint. */
  static final class Whole extends WriteFn {
    private static final long serialVersionUID = 1;

    Whole(Target target, Printer printer) {
      super(target, printer);
    }

    @ProcessElement
    public void process(@Element KV<Integer, Iterable<Line>> shard) {
      if (target.isDirectory()) {
        target
            .part(shard.getKey(), printer.format())
            .replace(out -> printer.print(shard.getValue(), out));
      } else {
        target.replace(out -> printer.printSorted(shard.getValue(), true, out));
      }
    }
  }

  /**
   * A stream's part files, one for each pane. A pane is written only once a checkpoint holds it, so
   * after a crash it is written again with the same name and rows.
   */
  static final class Parts extends WriteFn {
    private static final long serialVersionUID = 1;

    Parts(Target target, Printer printer) {
      super(target, printer);
    }

    @RequiresStableInput
    @ProcessElement
    public void process(@Element KV<Integer, Iterable<Line>> group, PaneInfo pane) {
      if (!isEmpty(group.getValue()) || (pane.isFirst() && pane.isLast())) {
        target
            .part(pane.getIndex(), printer.format())
            .replace(out -> printer.print(group.getValue(), out));
      }
    }
  }

  /**
   * A stream to standard output or one file, batch by batch. The file's length is state, so a
   * resumed job cuts off what was written after its checkpoint before it writes that again.
   */
  static final class Batches extends WriteFn {
    private static final long serialVersionUID = 1;

    @StateId("length")
    @SuppressWarnings("unused") // Beam reads it.
    private final StateSpec<ValueState<Long>> lengthSpec = StateSpecs.value(VarLongCoder.of());

    private transient @Nullable OutputFile file;

    Batches(Target target, Printer printer) {
      super(target, printer);
    }

    @ProcessElement
    public void process(
        @Element KV<Integer, Iterable<Line>> batch,
        PaneInfo pane,
        @StateId("length") ValueState<Long> length) {
      long written = Objects.requireNonNullElse(length.read(), 0L);
      String path = target.path();
      boolean showsEmpty =
          pane.isLast() || (path != null && printer.format() != OutputFormat.TABLE);
      if (isEmpty(batch.getValue()) && !showsEmpty) {
        return;
      }
      OutputFile.Content content = out -> printer.printSorted(batch.getValue(), written == 0, out);
      if (path == null) {
        target.replace(content);
        length.write(1L);
        return;
      }
      try {
        if (file == null) {
          file = new OutputFile(Path.of(path), target.live(), target.checkpoints(), written);
        }
        file.moveTo(written);
        length.write(file.append(content));
        if (pane.isLast()) {
          file.publish();
        }
      } catch (IOException e) {
        throw target.failure(e);
      }
    }

    @FinishBundle
    public void sync() {
      try {
        if (file != null && target.checkpoints()) {
          file.sync();
        }
      } catch (IOException e) {
        throw target.failure(e);
      }
    }

    @Teardown
    public void close() throws IOException {
      if (file != null) {
        file.close();
        file = null;
      }
    }
  }

  /** The table of a stream's latest results, written whole whenever it changes. */
  static final class Latest extends WriteFn {
    private static final long serialVersionUID = 1;

    @StateId("table")
    @SuppressWarnings("unused") // Beam reads it.
    private final StateSpec<ValueState<LatestLines>> tableSpec =
        StateSpecs.value(new LatestLines.TableCoder());

    private final boolean windowed;

    Latest(Target target, Printer printer, boolean windowed) {
      super(target, printer);
      this.windowed = windowed;
    }

    @ProcessElement
    public void process(
        @Element KV<Integer, Iterable<Line>> batch,
        PaneInfo pane,
        @StateId("table") ValueState<LatestLines> state) {
      LatestLines table =
          Objects.requireNonNullElseGet(state.read(), () -> new LatestLines(windowed));
      boolean first = table.isEmpty();
      boolean changed = !isEmpty(batch.getValue());
      batch.getValue().forEach(table::add);
      state.write(table);
      boolean toFile = target.path() != null;
      boolean onlyAtEnd = toFile && !target.live();
      if (onlyAtEnd ? pane.isLast() : (changed || (pane.isLast() && table.isEmpty()))) {
        target.replace(
            out ->
                printer.printSorted(
                    table, toFile || first || printer.format() == OutputFormat.TABLE, out));
      }
    }
  }
}
