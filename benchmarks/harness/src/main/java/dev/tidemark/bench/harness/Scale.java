package dev.tidemark.bench.harness;

/** The factor on the size of every input. */
record Scale(double factor) {
  long of(long amount) {
    return Math.max(1, Math.round(amount * factor));
  }

  long millions(double amount) {
    return of(Math.round(amount * 1_000_000));
  }
}
