package dev.tidemark.cli.steps;

/**
 * How a job is run, as far as its steps must know.
 *
 * @param checkpoints whether the embedded runner keeps checkpoints
 * @param resuming whether it has one to go on from
 * @param keepsLateRows whether dropped rows are written out, so that sources must keep their text
 * @param stdout what becomes of standard output
 */
public record Surroundings(
    Engine engine, boolean checkpoints, boolean resuming, boolean keepsLateRows, Stdout stdout) {

  /** Where the steps run. */
  public enum Engine {
    TIDEMARK,
    /** Another runner, in this process. */
    OTHER,
    /** Other processes, which have their own standard streams and working directories. */
    CLUSTER
  }

  /** Who reads standard output. */
  public enum Stdout {
    TERMINAL,
    PROGRAM,
    /** The console prints there, and shows the results itself. */
    TAKEN
  }
}
