package dev.tidemark.cli.steps;

import dev.tidemark.cli.job.Setting;
import dev.tidemark.cli.steps.Node.Wire;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The steps of one chain or composite, with every name that they refer to resolved. */
final class Wiring {
  private final List<Node> nodes = new ArrayList<>();
  private final Map<String, Wire> exports = new LinkedHashMap<>();
  private final Set<String> groupInputs;

  /** Reads a group that is given inputs of these names. */
  Wiring(Setting group, Set<String> groupInputs) {
    this.groupInputs = groupInputs;
    List<Setting> main = specs(group, "source", "transforms", "sink");
    if (main.isEmpty()) {
      throw group.mistake("there are no steps; list them under 'transforms'");
    }
    Set<String> taken = new HashSet<>();
    for (Setting spec : specs(group, "source", "transforms", "sink", "extra_transforms")) {
      String name = Node.givenName(spec);
      for (int copy = 2; !taken.add(name); copy++) {
        name = Node.givenName(spec) + copy;
      }
      nodes.add(new Node(spec, name));
    }
    int chained =
        group.find("type").filter(t -> t.text().equals("chain")).isPresent() ? main.size() : 0;
    for (int i = 0; i < nodes.size(); i++) {
      if (i < chained) {
        connectInChain(i);
      } else {
        connectByName(nodes.get(i));
      }
    }
    group
        .find("output")
        .ifPresent(
            output ->
                named(output, Outputs.MAIN)
                    .forEach((name, reference) -> exports.put(name, resolve(reference))));
    if (chained > 0 && exports.isEmpty()) {
      exports.put(
          Outputs.MAIN, new Wire(group, Optional.of(nodes.get(chained - 1)), Optional.empty()));
    }
  }

  List<Node> nodes() {
    return nodes;
  }

  /** The outputs of the group as a whole. */
  Map<String, Wire> exports() {
    return exports;
  }

  /** The steps that read a step, and an empty entry for each time that the group exports it. */
  List<Optional<Node>> readersOf(Node step) {
    Optional<Node> from = Optional.of(step);
    return Stream.concat(
            nodes.stream()
                .filter(node -> node.wires().stream().anyMatch(wire -> wire.from().equals(from)))
                .map(Optional::of),
            exports.values().stream()
                .filter(wire -> wire.from().equals(from))
                .map(wire -> Optional.<Node>empty()))
        .toList();
  }

  private static List<Setting> specs(Setting group, String... keys) {
    return Stream.of(keys)
        .flatMap(key -> group.find(key).stream())
        .flatMap(found -> found.items().stream())
        .toList();
  }

  private void connectInChain(int index) {
    Node node = nodes.get(index);
    Optional<Setting> input = node.spec.find("input");
    if (input.isPresent() && !(input.get().isMapping() && input.get().entries().isEmpty())) {
      throw input.get().mistake("a step of a chain reads the one before it, and takes no 'input'");
    }
    if (index > 0) {
      node.connect(
          Node.INPUT, new Wire(node.spec, Optional.of(nodes.get(index - 1)), Optional.empty()));
    } else if (!node.isSource()) {
      groupInputs.forEach(
          name -> node.connect(name, new Wire(node.spec, Optional.empty(), Optional.of(name))));
    }
  }

  private void connectByName(Node node) {
    node.spec
        .find("input")
        .map(input -> named(input, Node.INPUT))
        .orElse(Map.of())
        .forEach(
            (name, references) -> references.items().forEach(r -> node.connect(name, resolve(r))));
  }

  private static Map<String, Setting> named(Setting references, String usualName) {
    return references.isMapping() ? references.entries() : Map.of(usualName, references);
  }

  private Wire resolve(Setting reference) {
    String text = reference.text();
    if (groupInputs.contains(text)) {
      return new Wire(reference, Optional.empty(), Optional.of(text));
    }
    int dot = text.lastIndexOf('.');
    return dot < 0 || !called(text).isEmpty()
        ? new Wire(reference, Optional.of(only(reference, text)), Optional.empty())
        : new Wire(
            reference,
            Optional.of(only(reference, text.substring(0, dot))),
            Optional.of(text.substring(dot + 1)));
  }

  private Node only(Setting reference, String name) {
    List<Node> found = called(name);
    if (found.isEmpty()) {
      throw reference.unknown(
          "step", name, nodes.stream().map(n -> Node.givenName(n.spec)).distinct().toList());
    }
    if (found.size() > 1) {
      throw reference.mistake("several steps are called '" + name + "'; give each its own 'name'");
    }
    return found.get(0);
  }

  private List<Node> called(String name) {
    List<Node> named = nodes.stream().filter(n -> Node.givenName(n.spec).equals(name)).toList();
    return named.isEmpty()
        ? nodes.stream().filter(n -> Node.typeName(n.spec).equals(name)).toList()
        : named;
  }
}
