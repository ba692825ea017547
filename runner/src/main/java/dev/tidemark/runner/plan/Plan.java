package dev.tidemark.runner.plan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** The steps of a job, each after those that feed it. */
public final class Plan {
  private final List<Step> steps = new ArrayList<>();
  private final Set<String> names = new HashSet<>();

  /** Appends a step. A name that is taken gets a number. */
  public Step add(Step.Origin origin, Work work, List<Edge> inputs) {
    String name = origin.name();
    for (int n = 2; !names.add(name); n++) {
      name = origin.name() + n;
    }
    Step step =
        new Step(steps.size(), new Step.Origin(name, origin.label(), origin.role()), work, inputs);
    inputs.forEach(input -> input.addConsumer(step));
    steps.add(step);
    return step;
  }

  public List<Step> steps() {
    return Collections.unmodifiableList(steps);
  }

  public boolean bounded() {
    return steps.stream().allMatch(Step::bounded);
  }

  /** The first steps of the stages whose rows reach {@code step} directly. */
  public static Set<Step> feeders(Step step) {
    return nearest(step.inputs(), candidate -> candidate.work().startsStage());
  }

  /**
   * The steps whose output counts as written: each branch's last stateful step, or the step that
   * feeds its leaf if it has none.
   */
  public Set<Step> writers() {
    Set<Step> writers = new TreeSet<>(Comparator.comparingInt(Step::id));
    for (Step step : steps) {
      for (Edge end : branchEnds(step)) {
        Set<Step> stateful = nearest(List.of(end), Step::explained);
        writers.addAll(stateful.isEmpty() ? Set.of(end.producer()) : stateful);
      }
    }
    return writers;
  }

  private static List<Edge> branchEnds(Step step) {
    if (step.role() == Step.Role.SINK_PART) {
      return step.inputs().stream()
          .filter(input -> input.producer().role() != Step.Role.SINK_PART)
          .toList();
    }
    boolean leaf = step.outputs().stream().allMatch(output -> output.consumers().isEmpty());
    if (!leaf || step.role() == Step.Role.PLUMBING) {
      return List.of();
    }
    boolean consumes = step.work() instanceof Work.Apply && step.role() == Step.Role.USER;
    return consumes && !step.stateful() ? step.inputs() : List.of(step.output());
  }

  /** Walks upstream from {@code edges} and returns the first match on each path. */
  private static Set<Step> nearest(List<Edge> edges, Predicate<Step> matches) {
    Set<Step> found = new LinkedHashSet<>();
    Set<Step> seen = new HashSet<>();
    Deque<Edge> ahead = new ArrayDeque<>(edges);
    while (!ahead.isEmpty()) {
      Step producer = ahead.remove().producer();
      if (matches.test(producer)) {
        found.add(producer);
      } else if (seen.add(producer)) {
        ahead.addAll(producer.inputs());
      }
    }
    return found;
  }
}
