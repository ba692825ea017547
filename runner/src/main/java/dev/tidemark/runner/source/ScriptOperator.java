package dev.tidemark.runner.source;

import dev.tidemark.runner.flow.Envelope;
import dev.tidemark.runner.flow.JobContext;
import dev.tidemark.runner.flow.Lane;
import dev.tidemark.runner.flow.Operator;
import dev.tidemark.runner.flow.Saved;
import dev.tidemark.runner.flow.Snapshot;
import dev.tidemark.runner.flow.Stage;
import dev.tidemark.runner.flow.Times;
import dev.tidemark.runner.inspect.Holder;
import dev.tidemark.runner.plan.Work;
import java.io.IOException;
import java.util.List;
import org.apache.beam.sdk.testing.TestStream;
import org.apache.beam.sdk.values.TimestampedValue;

/** Plays a TestStream, one event a batch. Bounded input comes first, so that runs repeat. */
public final class ScriptOperator implements Operator {
  private final Stage stage;
  private final List<TestStream.Event<Object>> events;
  private int played;
  private long watermark = Times.START;

  public ScriptOperator(Stage stage, Work.Script work) {
    this.stage = stage;
    this.events = work.stream().getEvents();
  }

  @Override
  public boolean process(long unused) {
    JobContext job = stage.job();
    if (watermark == Times.END || job.paused) {
      return false;
    }
    if (job.draining || played == events.size()) {
      watermark = Times.END;
    } else if (job.boundedLeftBefore) {
      return false;
    } else if (events.get(played) instanceof TestStream.ElementEvent<Object> rows) {
      stage.runEach(List.of(rows), task -> stage.lane(0), this::emit);
      played++;
    } else {
      moveClock(events.get(played++));
    }
    return true;
  }

  private void emit(TestStream.ElementEvent<Object> rows, Lane lane) {
    for (TimestampedValue<Object> row : rows.getElements()) {
      lane.tally(stage.step().id()).out++;
      lane.output().accept(row.getValue(), row.getTimestamp().getMillis(), Envelope.GLOBAL);
    }
  }

  private void moveClock(TestStream.Event<Object> event) {
    if (event instanceof TestStream.WatermarkEvent<Object> move) {
      watermark = move.getWatermark().getMillis();
    } else if (event instanceof TestStream.ProcessingTimeEvent<Object> move) {
      stage.job().advanceScriptedTime(move.getProcessingTimeAdvance().getMillis());
    }
  }

  @Override
  public long hold() {
    return watermark;
  }

  @Override
  public Cause holder() {
    return new Cause(Holder.Kind.SOURCE, "the test stream");
  }

  @Override
  public List<String> positions() {
    return List.of(played + " of " + events.size() + " events");
  }

  @Override
  public void snapshot(Snapshot snapshot) throws IOException {
    snapshot.head().number(played);
    snapshot.head().number(watermark);
  }

  @Override
  public void restore(Saved saved) throws IOException {
    played = saved.head().count();
    events.subList(0, played).forEach(this::moveClock);
    watermark = saved.head().number();
  }
}
