package dev.tidemark.runner.window;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.beam.runners.core.InMemoryTimerInternals;
import org.apache.beam.runners.core.LateDataUtils;
import org.apache.beam.runners.core.NullSideInputReader;
import org.apache.beam.runners.core.ReduceFnRunner;
import org.apache.beam.runners.core.SystemReduceFn;
import org.apache.beam.runners.core.TestInMemoryStateInternals;
import org.apache.beam.runners.core.TimerInternals.TimerData;
import org.apache.beam.runners.core.triggers.ExecutableTriggerStateMachine;
import org.apache.beam.runners.core.triggers.TriggerStateMachines;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.testing.TestStream;
import org.apache.beam.sdk.testing.WindowFnTestUtils;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.PaneInfo;
import org.apache.beam.sdk.util.construction.TriggerTranslation;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.TimestampedValue;
import org.apache.beam.sdk.values.WindowedValue;
import org.apache.beam.sdk.values.WindowedValues;
import org.apache.beam.sdk.values.WindowingStrategy;
import org.joda.time.Instant;

/** Plays a scenario on Beam's own ReduceFnRunner, with one bundle for each key and event. */
final class Oracle {
  private static final PipelineOptions OPTIONS = PipelineOptionsFactory.create();

  final List<String> panes = new ArrayList<>();
  long dropped;

  private final WindowingStrategy<Object, BoundedWindow> windowing;
  private final List<Key> keys = Stream.of("a", "b", "c").map(Key::new).toList();
  private Instant now = Instant.ofEpochMilli(0);
  private Instant watermark = BoundedWindow.TIMESTAMP_MIN_VALUE;

  private static final class Key {
    final String name;
    final TestInMemoryStateInternals<String> state;
    final InMemoryTimerInternals timers = new InMemoryTimerInternals();

    Key(String name) {
      this.name = name;
      this.state = new TestInMemoryStateInternals<>(name);
    }
  }

  Oracle(Scenario scenario) throws Exception {
    windowing = scenario.windowing;
    advance();
    for (TestStream.Event<KV<String, Integer>> event : scenario.stream.getEvents()) {
      if (event instanceof TestStream.ElementEvent<KV<String, Integer>> rows) {
        for (Key key : keys) {
          add(key, rows.getElements());
        }
      } else if (event instanceof TestStream.WatermarkEvent<KV<String, Integer>> move) {
        watermark = move.getWatermark();
      } else if (event instanceof TestStream.ProcessingTimeEvent<KV<String, Integer>> move) {
        now = now.plus(move.getProcessingTimeAdvance());
      }
      advance();
    }
  }

  private void add(Key key, Iterable<TimestampedValue<KV<String, Integer>>> rows) throws Exception {
    List<WindowedValue<Integer>> bundle = new ArrayList<>();
    for (TimestampedValue<KV<String, Integer>> row : rows) {
      if (!row.getValue().getKey().equals(key.name)) {
        continue;
      }
      for (BoundedWindow window :
          WindowFnTestUtils.assignedWindows(
              windowing.getWindowFn(), row.getTimestamp().getMillis())) {
        if (LateDataUtils.garbageCollectionTime(window, windowing).isBefore(watermark)) {
          dropped++;
        } else {
          bundle.add(
              WindowedValues.of(
                  row.getValue().getValue(), row.getTimestamp(), window, PaneInfo.NO_FIRING));
        }
      }
    }
    var runner = runner(key);
    runner.processElements(bundle);
    runner.persist();
  }

  private void advance() throws Exception {
    Instant output = watermark;
    for (Key key : keys) {
      key.timers.advanceProcessingTime(now);
      key.timers.advanceInputWatermark(watermark);
      for (List<TimerData> due = due(key.timers); !due.isEmpty(); due = due(key.timers)) {
        var runner = runner(key);
        runner.onTimers(due);
        runner.persist();
      }
      Instant hold = key.state.earliestWatermarkHold();
      output = hold != null && hold.isBefore(output) ? hold : output;
    }
    for (Key key : keys) {
      Instant before = key.timers.currentOutputWatermarkTime();
      key.timers.advanceOutputWatermark(before != null && before.isAfter(output) ? before : output);
    }
  }

  private static List<TimerData> due(InMemoryTimerInternals timers) {
    List<TimerData> due = new ArrayList<>();
    for (TimerData timer; (timer = timers.removeNextEventTimer()) != null; ) {
      due.add(timer);
    }
    for (TimerData timer; (timer = timers.removeNextProcessingTimer()) != null; ) {
      due.add(timer);
    }
    return due;
  }

  private ReduceFnRunner<String, Integer, Iterable<Integer>, BoundedWindow> runner(Key key) {
    return new ReduceFnRunner<>(
        key.name,
        windowing,
        ExecutableTriggerStateMachine.create(
            TriggerStateMachines.stateMachineForTrigger(
                TriggerTranslation.toProto(windowing.getTrigger()))),
        key.state,
        key.timers,
        pane ->
            panes.add(
                Scenario.describe(
                    pane.getValue(),
                    pane.getWindows().iterator().next(),
                    pane.getTimestamp(),
                    pane.getPaneInfo())),
        NullSideInputReader.empty(),
        SystemReduceFn.buffering(VarIntCoder.of()),
        OPTIONS);
  }
}
