package dev.tidemark.connectors.kafka;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The numbers of the parcels that are in the topic, as runs: "0-41,43-43". */
final class Ledger {
  private final NavigableMap<Long, Long> lastByFirst = new TreeMap<>();

  /** Reads what {@link #toString} wrote. */
  static Ledger parse(String text) {
    Ledger ledger = new Ledger();
    if (!text.isEmpty()) {
      for (String run : text.split(",", -1)) {
        String[] ends = run.split("-", 2);
        ledger.lastByFirst.put(Long.valueOf(ends[0]), Long.valueOf(ends[1]));
      }
    }
    return ledger;
  }

  /** Enters a parcel, and returns false if it was there already. */
  boolean add(long number) {
    Map.Entry<Long, Long> before = lastByFirst.floorEntry(number);
    if (before != null && before.getValue() >= number) {
      return false;
    }
    long first = before != null && before.getValue() == number - 1 ? before.getKey() : number;
    Long last = lastByFirst.remove(number + 1);
    lastByFirst.put(first, last != null ? last : number);
    return true;
  }

  @Override
  public String toString() {
    return lastByFirst.entrySet().stream()
        .map(run -> run.getKey() + "-" + run.getValue())
        .collect(Collectors.joining(","));
  }
}
