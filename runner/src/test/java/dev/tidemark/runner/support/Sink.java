package dev.tidemark.runner.support;

import java.util.List;
import java.util.Queue;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.ValueInSingleWindow;

/** Keeps the rows that reach it, with their windows, panes and times. */
public final class Sink<T> extends DoFn<T, Void> {
  private static final long serialVersionUID = 1;

  private final Shared<Queue<ValueInSingleWindow<T>>> rows = Shared.queue();

  public static <T> Sink<T> of(PCollection<T> rows) {
    Sink<T> sink = new Sink<>();
    rows.apply("Sink of " + rows.getName(), ParDo.of(sink));
    return sink;
  }

  @ProcessElement
  public void process(ProcessContext context, BoundedWindow window) {
    rows.get()
        .add(
            ValueInSingleWindow.of(context.element(), context.timestamp(), window, context.pane()));
  }

  public List<ValueInSingleWindow<T>> rows() {
    return List.copyOf(rows.get());
  }

  public List<T> values() {
    return rows.get().stream().map(ValueInSingleWindow::getValue).toList();
  }
}
