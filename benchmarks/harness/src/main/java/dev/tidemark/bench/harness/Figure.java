package dev.tidemark.bench.harness;

import dev.tidemark.bench.workload.Report;

/**
 * What a row measures. Less is always better.
 *
 * @param name what the job reports it as
 * @param result the name of the digest that goes with it
 */
record Figure(String name, String unit, String result) {
  /** The time from starting the process to its exit. */
  static final Figure PROCESS = new Figure("process", "s");

  /** The time from the first event to the last result, as the job itself reports it. */
  static final Figure RUNNING = new Figure("running", "s");

  /** One of several jobs that a process times, each with a result of its own. */
  static Figure part(String name) {
    return new Figure(name, "s", name + "." + Report.RESULT);
  }

  Figure(String name, String unit) {
    this(name, unit, Report.RESULT);
  }
}
