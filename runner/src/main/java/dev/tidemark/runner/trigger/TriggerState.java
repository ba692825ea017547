package dev.tidemark.runner.trigger;

import dev.tidemark.runner.flow.Input;
import dev.tidemark.runner.flow.Output;
import java.io.IOException;

/** Where a trigger stands in one window. */
public final class TriggerState {
  /** A bit for each clause that is done. Set when it fires; cleared when its parent restarts it. */
  long finished;

  /** A number for each clause: rows counted, or the time waited for. Cleared when it fires. */
  final long[] values;

  TriggerState(long finished, long[] values) {
    this.finished = finished;
    this.values = values;
  }

  public TriggerState copy() {
    return new TriggerState(finished, values.clone());
  }

  /** Becomes a copy of another state of the same trigger. */
  public void set(TriggerState other) {
    finished = other.finished;
    System.arraycopy(other.values, 0, values, 0, values.length);
  }

  /** Loads the state. See {@link dev.tidemark.runner.flow.Preload}. */
  public long preload() {
    return values[values.length - 1];
  }

  public void save(Output out) throws IOException {
    out.number(finished);
    out.number(values.length);
    for (long value : values) {
      out.time(value);
    }
  }

  public static TriggerState load(Input in) throws IOException {
    TriggerState state = new TriggerState(in.number(), new long[in.count()]);
    for (int i = 0; i < state.values.length; i++) {
      state.values[i] = in.time();
    }
    return state;
  }
}
