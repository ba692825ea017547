package dev.tidemark.cli.steps;

import dev.tidemark.cli.job.Mistake;
import dev.tidemark.cli.job.Setting;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A step or a group of steps, as its job file has it, with the wires that lead to it. */
final class Node {
  /** The name of an input that was given none. */
  static final String INPUT = "input";

  private static final Set<String> COMMON_KEYS = Set.of("type", "name", "input", "windowing");

  /**
   * One connection.
   *
   * @param from the step that feeds it, or none for an input of the group itself
   * @param output the name of that step's output or of that input, or none for the main output
   */
  record Wire(Setting place, Optional<Node> from, Optional<String> output) {}

  final Setting spec;
  final String name;

  /** The wires into each input; several into one are flattened. */
  final Map<String, List<Wire>> inputs = new LinkedHashMap<>();

  Node(Setting spec, String name) {
    this.spec = spec;
    this.name = name;
  }

  /** The name that other steps refer to it by: its own, or else its type. */
  static String givenName(Setting spec) {
    return spec.find("name").map(Setting::text).orElseGet(() -> typeName(spec));
  }

  static String typeName(Setting spec) {
    return spec.find("type").isEmpty() && spec.find("transforms").isPresent()
        ? "composite"
        : spec.get("type").text();
  }

  boolean isGroup() {
    return typeName(spec).equals("chain") || typeName(spec).equals("composite");
  }

  StepType type() {
    return StepType.of(spec.get("type"));
  }

  boolean isSource() {
    return !isGroup() && type().inputs == StepType.Inputs.NONE;
  }

  /** The config, whose keys may also stand beside {@code type} if there is no {@code config}. */
  Setting config() {
    if (spec.entries().containsKey("config")) {
      spec.allow("type", "name", "input", "config", "windowing");
      return spec.find("config").orElseGet(() -> Setting.mapping(spec.place(), Map.of()));
    }
    Map<String, Setting> rest = new LinkedHashMap<>(spec.entries());
    rest.keySet().removeAll(COMMON_KEYS);
    rest.forEach(
        (key, value) -> {
          for (String common : List.of("config", "input", "windowing")) {
            if (Mistake.isNear(key, common)) {
              throw value.unknown("key", key, List.of(common));
            }
          }
        });
    return Setting.mapping(spec.place(), rest);
  }

  void connect(String input, Wire wire) {
    inputs.computeIfAbsent(input, unused -> new ArrayList<>()).add(wire);
  }

  List<Wire> wires() {
    return inputs.values().stream().flatMap(List::stream).toList();
  }
}
