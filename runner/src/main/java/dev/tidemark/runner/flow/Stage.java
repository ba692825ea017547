package dev.tidemark.runner.flow;

import dev.tidemark.runner.plan.Step;
import java.util.List;
import java.util.function.Function;

/** An operator's handle on the engine: the lanes of its stage, and workers to run them. */
public interface Stage {
  Step step();

  JobContext job();

  /** The lane with this index. A key group or a split that keeps one lane keeps its rows' order. */
  Lane lane(int index);

  /** Runs each task on its own lane, on as many workers as help, and waits for them all. */
  <T> void runEach(List<T> tasks, Function<T, Lane> laneOf, Task<T> body);

  /** Runs each task on any free lane, in order as far as may be, and waits for them all. */
  <T> void runAnywhere(List<T> tasks, Task<T> body);

  /** Whether workers were added to the running tasks because some of them block. */
  boolean blocked();

  /** Whether a later stage asks this one to stop reading for now. */
  boolean throttled();

  /** Work on one lane. */
  @FunctionalInterface
  interface Task<T> {
    void run(T task, Lane lane) throws Exception;
  }
}
