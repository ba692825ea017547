package dev.tidemark.runner.console;

import dev.tidemark.runner.inspect.JobGraph;
import dev.tidemark.runner.inspect.JobGraph.Kind;
import dev.tidemark.runner.inspect.JobGraph.Node;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The names that users know their steps by. */
public final class StepNames {
  private static final Set<Kind> STATEFUL =
      EnumSet.of(Kind.GROUP, Kind.COMBINE, Kind.STATEFUL_PAR_DO);

  private final List<Node> visible;
  private final Map<String, String> labels = new HashMap<>();

  /** Names the steps of one job. */
  public StepNames(JobGraph graph) {
    visible = graph.steps().stream().filter(step -> !step.internal()).toList();
    Map<String, Long> uses =
        visible.stream()
            .filter(step -> STATEFUL.contains(step.kind()))
            .collect(Collectors.groupingBy(Node::label, Collectors.counting()));
    for (Node step : graph.steps()) {
      boolean shared = STATEFUL.contains(step.kind()) && uses.getOrDefault(step.label(), 0L) > 1;
      labels.put(step.name(), shared ? step.name() : step.label());
    }
  }

  /** The user's own name for a step; its full name where two stateful steps would share that. */
  public String label(String name) {
    return labels.getOrDefault(name, name);
  }

  /**
   * The full names of the steps called {@code wanted}, or failing that of those whose name holds
   * it.
   *
   * @throws IllegalArgumentException if there are none
   */
  public Set<String> find(String wanted) {
    Set<String> exact = new HashSet<>();
    Set<String> partial = new HashSet<>();
    for (Node step : visible) {
      if (step.label().equals(wanted) || (step.name() + "/").startsWith(wanted + "/")) {
        exact.add(step.name());
      } else if (step.name().contains(wanted)) {
        partial.add(step.name());
      }
    }
    if (exact.isEmpty() && partial.isEmpty()) {
      throw new IllegalArgumentException(
          "No step is named '%s'. The steps are: %s"
              .formatted(
                  wanted,
                  visible.stream().map(Node::label).distinct().collect(Collectors.joining(", "))));
    }
    return exact.isEmpty() ? partial : exact;
  }
}
