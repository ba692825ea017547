package dev.tidemark.bench.harness;

import java.util.List;

/** The heap and the collector of a trial. The trials of a row all have the same. */
record Jvm(String heap, String collector) {
  /** The collector with the highest throughput. */
  static final Jvm USUAL = heap("1g");

  /** The JDK's default collector, which keeps pauses short. */
  static final Jvm LOW_PAUSE = new Jvm("1g", "G1");

  static Jvm heap(String size) {
    return new Jvm(size, "Parallel");
  }

  List<String> flags() {
    // Without the last, threads that store into neighbouring objects fight over the card table.
    return List.of(
        "-Xms" + heap, "-Xmx" + heap, "-XX:+Use" + collector + "GC", "-XX:+UseCondCardMark");
  }
}
