package dev.tidemark.runner.source;

import dev.tidemark.runner.flow.Envelope;
import dev.tidemark.runner.flow.Operator;
import dev.tidemark.runner.flow.Saved;
import dev.tidemark.runner.flow.Snapshot;
import dev.tidemark.runner.flow.Stage;
import dev.tidemark.runner.flow.Times;
import dev.tidemark.runner.inspect.Holder;
import java.util.List;

/** Emits one empty row. */
public final class ImpulseOperator implements Operator {
  private final Stage stage;
  private boolean done;

  public ImpulseOperator(Stage stage) {
    this.stage = stage;
  }

  @Override
  public boolean process(long watermark) {
    if (done || stage.job().paused) {
      return false;
    }
    done = true;
    stage.runAnywhere(
        List.of(new byte[0]),
        (row, lane) -> {
          lane.tally(stage.step().id()).out++;
          lane.output().accept(row, Times.START, Envelope.GLOBAL);
        });
    return true;
  }

  @Override
  public long hold() {
    return done ? Times.NEVER : Times.START;
  }

  @Override
  public Cause holder() {
    return new Cause(Holder.Kind.SOURCE, "its one row");
  }

  @Override
  public void snapshot(Snapshot snapshot) {
    snapshot.head().flag(done);
  }

  @Override
  public void restore(Saved saved) {
    done = saved.head().flag();
  }
}
