package dev.tidemark.bench.harness;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.Set;

/** The runs of a suite's trials. */
final class Measurements {
  private final Map<Trial, List<Outcome>> outcomes = new HashMap<>();

  void add(Trial trial, Outcome outcome) {
    outcomes.computeIfAbsent(trial, t -> new ArrayList<>()).add(outcome);
  }

  boolean ran(Trial trial) {
    return outcomes.containsKey(trial);
  }

  /** Whether a run failed, or ended without giving its result. */
  boolean failed(Trial trial, Figure figure) {
    return of(trial).stream().anyMatch(run -> !run.values().containsKey(figure.result()));
  }

  /** The median of the runs, or nothing if there are none or one lacks the figure. */
  OptionalDouble median(Trial trial, Figure figure) {
    double[] sorted =
        values(trial, figure.name()).stream().mapToDouble(Double::parseDouble).sorted().toArray();
    int count = sorted.length;
    return count == 0 || count < of(trial).size()
        ? OptionalDouble.empty()
        : OptionalDouble.of((sorted[(count - 1) / 2] + sorted[count / 2]) / 2);
  }

  /** Every digest that a trial's runs gave. */
  Set<String> results(Trial trial, Figure figure) {
    return Set.copyOf(values(trial, figure.result()));
  }

  private List<String> values(Trial trial, String name) {
    return of(trial).stream().map(run -> run.values().get(name)).filter(Objects::nonNull).toList();
  }

  private List<Outcome> of(Trial trial) {
    return outcomes.getOrDefault(trial, List.of());
  }
}
