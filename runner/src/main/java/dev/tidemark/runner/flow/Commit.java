package dev.tidemark.runner.flow;

/** Something to do once the results so far are safe, such as acknowledging them to a source. */
@FunctionalInterface
public interface Commit {
  void run() throws Exception;
}
