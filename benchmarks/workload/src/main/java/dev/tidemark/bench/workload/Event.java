package dev.tidemark.bench.workload;

/** A payment: the row of every streaming job. The time is in milliseconds since the epoch. */
public record Event(long user, long amount, long time) {
  /** The filter that every job applies first; one event in a hundred fails it. */
  public boolean isPaid() {
    return amount > 0;
  }

  /** The user as a string key, made anew for each event as a parser would. */
  public String userName() {
    return "user-" + user;
  }

  /** The user as a composite key. */
  public Account account() {
    return new Account((int) (user & 63), user >> 6);
  }

  public Event withAmount(long newAmount) {
    return new Event(user, newAmount, time);
  }
}
