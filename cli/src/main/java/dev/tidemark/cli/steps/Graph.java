package dev.tidemark.cli.steps;

import dev.tidemark.cli.job.Mistake;
import dev.tidemark.cli.job.Setting;
import dev.tidemark.cli.steps.Node.Wire;
import dev.tidemark.cli.steps.StepType.Inputs;
import dev.tidemark.io.parse.Column;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/** Adds the steps of one chain or composite to the pipeline, each after those that feed it. */
final class Graph {
  private static final List<String> GROUP_KEYS =
      List.of(
          "type",
          "name",
          "input",
          "output",
          "source",
          "transforms",
          "sink",
          "extra_transforms",
          "windowing");

  private final Wiring wiring;
  private final Outputs inputs;
  private final Optional<Setting> sourceWindowing;
  private final String prefix;
  private final Plan plan;

  /** The error outputs of the whole job that no step reads so far, each with its complaint. */
  private final Map<PCollection<Row>, Mistake> unreadErrors;

  private final Map<Node, Outputs> built = new HashMap<>();
  private final Set<Node> started = new HashSet<>();

  private Graph(
      Setting group,
      Outputs inputs,
      Optional<Setting> outerWindowing,
      String prefix,
      Plan plan,
      Map<PCollection<Row>, Mistake> unreadErrors) {
    this.wiring = new Wiring(group.allow(GROUP_KEYS), inputs.named().keySet());
    this.inputs = inputs;
    this.sourceWindowing = group.find("windowing").or(() -> outerWindowing);
    this.prefix = prefix;
    this.plan = plan;
    this.unreadErrors = unreadErrors;
  }

  static void expandRoot(Setting pipeline, Plan plan) {
    Setting group =
        pipeline.isList()
            ? Setting.mapping(pipeline.place(), Map.of("transforms", pipeline))
            : pipeline;
    group.find("type").ifPresent(type -> type.choice("type", Map.of("chain", 0, "composite", 0)));
    Map<PCollection<Row>, Mistake> unreadErrors = new LinkedHashMap<>();
    new Graph(group, Outputs.NONE, Optional.empty(), "", plan, unreadErrors).expand();
    if (!unreadErrors.isEmpty()) {
      throw unreadErrors.values().iterator().next();
    }
  }

  private Outputs expand() {
    wiring.nodes().forEach(this::outputsOf);
    Map<String, PCollection<Row>> exported = new LinkedHashMap<>();
    wiring
        .exports()
        .forEach(
            (name, wire) -> {
              if (name.equals(Outputs.MAIN) && wire.from().isPresent() && wire.output().isEmpty()) {
                exported.putAll(outputsOf(wire.from().get()).named());
              } else {
                exported.put(name, rowsOn(wire));
              }
            });
    return new Outputs(exported);
  }

  private Outputs outputsOf(Node node) {
    Outputs outputs = built.get(node);
    if (outputs == null) {
      if (!started.add(node)) {
        throw node.spec.mistake(
            node.name + " reads its own output, directly or through other steps");
      }
      outputs = node.isGroup() ? expandGroup(node) : expandStep(node);
      built.put(node, outputs);
    }
    return outputs;
  }

  private Outputs expandGroup(Node node) {
    String name = prefix + node.name;
    return new Graph(
            node.spec, new Outputs(inputsOf(node)), sourceWindowing, name + ".", plan, unreadErrors)
        .expand();
  }

  private Outputs expandStep(Node node) {
    String name = prefix + node.name;
    StepType type = node.type();
    Map<String, PCollection<Row>> rows = inputsOf(node);
    checkInputs(node, rows.size());
    Setting config = type == StepType.WindowInto ? Windowing.configOf(node) : node.config();
    Step step = new Step(config, rows, type.inputs == Inputs.NONE ? wantedFrom(node) : null, plan);
    Outputs outputs = NamedStep.apply(name, node.spec, step, type::expand);
    noteErrorOutput(node, config, outputs);

    Optional<Setting> windowing = node.spec.find("windowing").or(() -> sourceWindowing);
    if (type.inputs == Inputs.NONE && windowing.isPresent()) {
      // A message that could not be read has no event time, so its output gets no windows.
      outputs = outputs.mapMain(read -> Windowing.apply(name + " windows", windowing.get(), read));
    }
    outputs
        .named()
        .forEach(
            (output, out) ->
                plan.addOutput(output.equals(Outputs.MAIN) ? name : name + "." + output, out));
    return outputs;
  }

  private Map<String, PCollection<Row>> inputsOf(Node node) {
    Optional<Setting> windowing =
        node.spec
            .find("windowing")
            .filter(own -> node.isGroup() || node.type() != StepType.WindowInto);
    Map<String, PCollection<Row>> rows = new LinkedHashMap<>();
    node.inputs.forEach(
        (input, wires) -> {
          String name = prefix + node.name + " " + input;
          List<PCollection<Row>> parts = wires.stream().map(this::rowsOn).toList();
          parts.forEach(unreadErrors::remove);
          PCollection<Row> all = FlattenStep.flatten(name, wires.get(0).place(), parts);
          rows.put(
              input,
              windowing.map(own -> Windowing.apply(name + " windows", own, all)).orElse(all));
        });
    return rows;
  }

  private PCollection<Row> rowsOn(Wire wire) {
    Outputs outputs = wire.from().map(this::outputsOf).orElse(inputs);
    return wire.output()
        .map(name -> outputs.get(wire.place(), name))
        .orElseGet(() -> outputs.main(wire.place(), wire.from().orElseThrow().name));
  }

  /** A source that only feeds an aggregation need not convert, or infer, its other columns. */
  private @Nullable List<Column> wantedFrom(Node source) {
    List<Optional<Node>> readers = wiring.readersOf(source);
    return readers.size() == 1
        ? readers
            .get(0)
            .filter(reader -> !reader.isGroup() && reader.type() == StepType.Aggregate)
            .map(reader -> AggregateStep.of(reader.config()).columns())
            .orElse(null)
        : null;
  }

  private static void checkInputs(Node node, int count) {
    Inputs takes = node.type().inputs;
    if (takes == Inputs.NONE && count > 0) {
      throw node.spec.mistake(node.name + " is a source, and cannot read another step");
    }
    if (takes != Inputs.NONE && count == 0) {
      throw node.spec.mistake(
          node.name
              + " has no input; give it an 'input', or put it after a source in a 'type: chain'");
    }
    if (takes == Inputs.ONE && count > 1) {
      throw node.spec
          .get("input")
          .mistake(node.name + " takes one input; a list of steps is flattened into one");
    }
  }

  private void noteErrorOutput(Node node, Setting config, Outputs outputs) {
    RouteFn.errorOutput(config)
        .ifPresent(
            name ->
                unreadErrors.put(
                    outputs.get(name, name.text()),
                    name.mistake(
                        "no step reads %s.%s, so its rows would be lost"
                            .formatted(node.name, name.text()))));
  }
}
