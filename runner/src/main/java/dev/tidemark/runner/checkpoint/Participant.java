package dev.tidemark.runner.checkpoint;

import dev.tidemark.runner.flow.Operator;
import dev.tidemark.runner.plan.Step;

/** A stage as checkpoints see it. */
public interface Participant {
  Step step();

  Operator operator();

  long inputWatermark();

  long outputWatermark();

  void restoreWatermarks(long input, long output);
}
