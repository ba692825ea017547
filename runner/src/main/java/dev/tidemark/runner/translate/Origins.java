package dev.tidemark.runner.translate;

import static java.util.Objects.requireNonNull;

import dev.tidemark.runner.plan.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.io.WriteFiles;
import org.apache.beam.sdk.runners.TransformHierarchy.Node;
import org.apache.beam.sdk.transforms.View;

/** Tells the steps that a user wrote from those that a library's transform expanded into. */
final class Origins {
  private static final List<String> IO_PACKAGES =
      List.of("org.apache.beam.sdk.io.", "dev.tidemark.io.", "dev.tidemark.connectors.");
  private static final List<String> LIBRARY_PACKAGES =
      List.of(
          "org.apache.beam.",
          "dev.tidemark.io.",
          "dev.tidemark.connectors.",
          "dev.tidemark.dstream.",
          "dev.tidemark.cli.");

  /** Beam names some steps after a lambda's class, whose number and address are new in each JVM. */
  private static final Pattern LAMBDA = Pattern.compile("Lambda(\\$\\d+)?/0x\\p{XDigit}+");

  private Origins() {}

  static Step.Origin of(Node node) {
    String label = name(node);
    Step.Role role = Step.Role.USER;
    for (Node outer : outward(node)) {
      if (isIn(outer, LIBRARY_PACKAGES)) {
        label = name(outer);
        Step.Role part = roleOfParts(outer);
        role = part == Step.Role.USER ? role : part;
      } else {
        // A user's composite inside a library's one keeps the names that the user gave.
        break;
      }
    }
    for (Node outer : outward(node)) {
      if (role == Step.Role.USER && isIn(outer, LIBRARY_PACKAGES)) {
        role = roleOfParts(outer);
      }
    }
    return new Step.Origin(name(node), label, role);
  }

  private static String name(Node node) {
    return LAMBDA.matcher(node.getFullName()).replaceAll("Lambda");
  }

  /** Whether the node is one of the shuffles that file sinks rely on to fix their results. */
  static boolean gathersFileResults(Node node) {
    String gathering = WriteFiles.class.getName() + "$GatherResults";
    return outward(node).stream().anyMatch(outer -> className(outer).equals(gathering));
  }

  /** Whether the node is the outermost transform of a PAssert. */
  static boolean isAssertion(Node node) {
    String assertion = "org.apache.beam.sdk.testing.PAssert$";
    List<Node> nodes = outward(node);
    return !nodes.isEmpty()
        && className(node).startsWith(assertion)
        && nodes.stream().skip(1).noneMatch(outer -> className(outer).startsWith(assertion));
  }

  private static Step.Role roleOfParts(Node node) {
    if (className(node).startsWith(View.class.getName() + "$")) {
      return Step.Role.PLUMBING;
    }
    if (node.getInputs().isEmpty()) {
      return node.isCompositeNode() && isIn(node, IO_PACKAGES) && !isRead(node)
          ? Step.Role.SOURCE_PART
          : Step.Role.USER;
    }
    boolean sink = node.getOutputs().isEmpty() || node.getTransform() instanceof WriteFiles;
    return sink ? Step.Role.SINK_PART : Step.Role.USER;
  }

  private static boolean isRead(Node node) {
    return node.getTransform() instanceof Read.Bounded
        || node.getTransform() instanceof Read.Unbounded;
  }

  private static boolean isIn(Node node, List<String> packages) {
    return packages.stream().anyMatch(className(node)::startsWith);
  }

  private static String className(Node node) {
    return requireNonNull(node.getTransform()).getClass().getName();
  }

  private static List<Node> outward(Node node) {
    List<Node> nodes = new ArrayList<>();
    for (Node outer = node; !outer.isRootNode(); outer = requireNonNull(outer.getEnclosingNode())) {
      nodes.add(outer);
    }
    return nodes;
  }
}
