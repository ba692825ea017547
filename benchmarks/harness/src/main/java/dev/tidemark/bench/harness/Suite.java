package dev.tidemark.bench.harness;

import java.util.List;
import java.util.function.Predicate;

/**
 * Rows whose trials take turns, so that a drift in the machine's speed falls on all alike.
 *
 * @param slow whether it takes minutes, and so runs only on request
 * @param mostRuns a cap on the runs of each trial
 */
record Suite(List<Row> rows, boolean slow, int mostRuns) {
  static Suite of(Row... rows) {
    return of(List.of(rows));
  }

  static Suite of(List<Row> rows) {
    return new Suite(rows, false, Integer.MAX_VALUE);
  }

  Suite onRequest() {
    return new Suite(rows, true, mostRuns);
  }

  Suite once() {
    return new Suite(rows, slow, 1);
  }

  Suite only(Predicate<Row> wanted) {
    return new Suite(rows.stream().filter(wanted).toList(), slow, mostRuns);
  }

  List<Trial> trials() {
    return rows.stream().flatMap(Row::trials).distinct().toList();
  }
}
