package dev.tidemark.bench.workload;

/** The eight steps of the long pipeline. Each engine wraps each in a step of its own. */
public final class Pricing {
  private Pricing() {}

  public static Event toCents(Event event) {
    return event.withAmount(event.amount() * 100);
  }

  public static Event discount(Event event) {
    return event.user() % 7 == 0 ? event.withAmount(event.amount() * 9 / 10) : event;
  }

  public static boolean isCustomer(Event event) {
    return event.user() % 101 != 0;
  }

  public static Event addFee(Event event) {
    return event.withAmount(event.amount() + 30);
  }

  public static Event addTax(Event event) {
    return event.withAmount(event.amount() * 119 / 100);
  }

  public static boolean isPlausible(Event event) {
    return event.amount() < 11_700;
  }

  public static Event cap(Event event) {
    return event.withAmount(Math.min(event.amount(), 10_000));
  }

  public static Event round(Event event) {
    return event.withAmount(event.amount() / 5 * 5);
  }
}
