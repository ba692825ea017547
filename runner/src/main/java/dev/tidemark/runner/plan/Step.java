package dev.tidemark.runner.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.beam.sdk.values.TupleTag;

/** One step of a plan. Its id is greater than that of every step that feeds it. */
public final class Step {
  /** Whose step it is: the user's own, or a part of something that a library put together. */
  public enum Role {
    USER,
    SOURCE_PART,
    SINK_PART,
    PLUMBING
  }

  /** Where a step came from. The label is its name cut back to the part that the user wrote. */
  public record Origin(String name, String label, Role role) {}

  private final int id;
  private final Origin origin;
  private final Work work;
  private final List<Edge> inputs;
  private final List<Edge> outputs = new ArrayList<>();

  Step(int id, Origin origin, Work work, List<Edge> inputs) {
    this.id = id;
    this.origin = origin;
    this.work = work;
    this.inputs = List.copyOf(inputs);
  }

  /** Adds an output. The first one is the main output. */
  public Edge addOutput(TupleTag<?> tag, Edge.Shape shape) {
    Edge edge = new Edge(this, tag, shape);
    outputs.add(edge);
    return edge;
  }

  public int id() {
    return id;
  }

  public String name() {
    return origin.name();
  }

  public String label() {
    return origin.label();
  }

  public Role role() {
    return origin.role();
  }

  public Work work() {
    return work;
  }

  public List<Edge> inputs() {
    return inputs;
  }

  public Edge input() {
    return inputs.get(0);
  }

  public List<Edge> outputs() {
    return Collections.unmodifiableList(outputs);
  }

  public Edge output() {
    return outputs.get(0);
  }

  public boolean bounded() {
    return inputs.stream().allMatch(Edge::bounded) && outputs.stream().allMatch(Edge::bounded);
  }

  /** Whether the step keeps state by key and window. */
  public boolean stateful() {
    return work instanceof Work.Group || (work instanceof Work.Apply apply && apply.stateful());
  }

  /** Whether the views show the step's state. */
  public boolean explained() {
    return stateful() && role() == Role.USER;
  }

  @Override
  public String toString() {
    return name();
  }
}
