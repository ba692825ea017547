package dev.tidemark.runner.pardo;

import java.util.Collection;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.PaneInfo;
import org.apache.beam.sdk.values.OutputBuilder;
import org.joda.time.Instant;

/**
 * The main output of a call. It is not the call itself because Java 17 remembers one interface for
 * each class, and a class that is checked against two in turn makes every check a slow search.
 */
record MainOutput(Call call) implements DoFn.OutputReceiver<Object> {
  @Override
  public void output(Object value) {
    call.output(value);
  }

  @Override
  public void outputWithTimestamp(Object value, Instant time) {
    call.outputWithTimestamp(value, time);
  }

  @Override
  public void outputWindowedValue(
      Object value, Instant time, Collection<? extends BoundedWindow> windows, PaneInfo pane) {
    call.outputTo(call.mainTag(), value, time, windows, pane);
  }

  @Override
  public OutputBuilder<Object> builder(Object value) {
    return call.builder(call.runner.mainOutput(), value, same -> same);
  }
}
