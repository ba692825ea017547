package dev.tidemark.runner.flow;

/** The rows that went into and out of one lane's copy of a step. */
public final class Tally {
  // The unused numbers keep what another thread uses off the cache line of the two counts.
  @SuppressWarnings({"unused", "MultiVariableDeclaration"})
  private long before1, before2, before3, before4, before5, before6;

  public long in;
  public long out;

  @SuppressWarnings({"unused", "MultiVariableDeclaration"})
  private long after1, after2, after3, after4, after5, after6, after7;

  Tally() {}
}
