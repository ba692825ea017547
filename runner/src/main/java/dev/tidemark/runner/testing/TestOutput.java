package dev.tidemark.runner.testing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.CoderException;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.util.CoderUtils;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.ValueInSingleWindow;

/** The rows of one collection. Each call looks at those that came since the call before. */
public final class TestOutput<T> {
  private final Queue<ValueInSingleWindow<T>> queue;

  TestOutput(PCollection<T> rows, String name, Channel<ValueInSingleWindow<T>> channel) {
    queue = channel.queue();
    rows.apply(name, ParDo.of(new CollectFn<>(channel, rows.getCoder())));
  }

  /** Takes the new rows, with their windows, times and panes. Keys come in no set order. */
  public List<ValueInSingleWindow<T>> take() {
    List<ValueInSingleWindow<T>> rows = new ArrayList<>();
    for (ValueInSingleWindow<T> row = queue.poll(); row != null; row = queue.poll()) {
      rows.add(row);
    }
    return rows;
  }

  /** Takes the new rows, and asserts that they are these, in any order. */
  @SafeVarargs
  public final void assertNext(T... expected) {
    Expect.sameRows(
        "output",
        Arrays.asList(expected),
        take().stream().map(ValueInSingleWindow::getValue).toList());
  }

  /** Asserts that there are no new rows. */
  public void assertNothing() {
    Expect.sameRows("output", List.of(), take());
  }

  /** Keeps copies: a group's rows may be readable only while the DoFn is called. */
  static final class CollectFn<T> extends DoFn<T, Void> {
    private final Channel<ValueInSingleWindow<T>> channel;
    private final Coder<T> coder;

    CollectFn(Channel<ValueInSingleWindow<T>> channel, Coder<T> coder) {
      this.channel = channel;
      this.coder = coder;
    }

    @ProcessElement
    public void process(ProcessContext row, BoundedWindow window) throws CoderException {
      T copy = CoderUtils.clone(coder, row.element());
      channel.queue().add(ValueInSingleWindow.of(copy, row.timestamp(), window, row.pane()));
    }
  }
}
