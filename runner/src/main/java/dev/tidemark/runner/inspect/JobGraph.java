package dev.tidemark.runner.inspect;

import java.util.List;

/** The steps of a job, each after those that feed it. */
public record JobGraph(String jobName, boolean unbounded, List<Node> steps) {
  /** What a step does. */
  public enum Kind {
    SOURCE,
    PAR_DO,
    STATEFUL_PAR_DO,
    WINDOW,
    GROUP,
    COMBINE,
    FLATTEN,
    RESHUFFLE,
    SIDE_INPUT
  }

  /**
   * One step.
   *
   * @param name the transform's full Beam name, unique in the job
   * @param label the name cut back to the part that the user wrote
   * @param inputs the names of the steps that feed it, side inputs included
   * @param internal whether it is part of a library's source, sink, side input or assertion
   */
  public record Node(String name, String label, Kind kind, List<String> inputs, boolean internal) {}
}
