package dev.tidemark.runner.testing;

import dev.tidemark.runner.console.RowOrder;
import dev.tidemark.runner.inspect.DroppedRow;
import dev.tidemark.runner.inspect.Holder;
import dev.tidemark.runner.inspect.PendingTimer;
import dev.tidemark.runner.inspect.StateRow;
import java.util.Arrays;
import java.util.List;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.values.KV;
import org.joda.time.Instant;

/** One stateful step, as it stands after the test's latest move. */
public final class TestStep {
  private final Recorder recorder;
  private final String name;

  TestStep(Recorder recorder, String name) {
    this.recorder = recorder;
    this.name = name;
  }

  /** The step's input watermark. */
  public Instant watermark() {
    return recorder.latest(name).watermark();
  }

  /** What keeps the watermark from moving on. */
  public Holder holder() {
    return recorder.latest(name).holder();
  }

  /** What the step holds, by window and key, with what each window waits for. */
  public List<StateRow> state() {
    return RowOrder.state(recorder.latest(name).state());
  }

  /** The timers that are set. */
  public List<PendingTimer> timers() {
    return RowOrder.timers(recorder.latest(name).timers());
  }

  /** Every row that the step has dropped as late. */
  public List<DroppedRow> dropped() {
    return recorder.dropped(name);
  }

  /** Asserts where the watermark is. */
  public TestStep assertWatermark(Instant expected) {
    if (!watermark().isEqual(expected)) {
      throw new AssertionError(
          "Expected the watermark of %s at %s, but it is at %s: %s"
              .formatted(name, expected, watermark(), holder()));
    }
    return this;
  }

  /** Asserts that one window holds just these keys and {@link StateRow#value() values}. */
  public TestStep assertState(BoundedWindow window, KV<?, ?>... expected) {
    Expect.sameRows(
        "state of " + name + " in " + window,
        Arrays.asList(expected),
        state().stream()
            .filter(row -> row.window().equals(window))
            .map(row -> KV.of(row.key(), row.value()))
            .toList());
    return this;
  }

  /** Asserts that the step holds no state and no timers. */
  public TestStep assertNoState() {
    Expect.sameRows("state of " + name, List.of(), state());
    Expect.sameRows("timers of " + name, List.of(), timers());
    return this;
  }

  /** Asserts how many rows the step has dropped, one for each window missed. */
  public TestStep assertDropped(int expected) {
    if (dropped().size() != expected) {
      throw new AssertionError(
          "Expected %s to have dropped %d rows, but it dropped %s"
              .formatted(name, expected, dropped()));
    }
    return this;
  }
}
