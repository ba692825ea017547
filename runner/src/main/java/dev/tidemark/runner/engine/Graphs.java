package dev.tidemark.runner.engine;

import dev.tidemark.runner.inspect.JobGraph;
import dev.tidemark.runner.plan.Plan;
import dev.tidemark.runner.plan.Step;
import dev.tidemark.runner.plan.Work;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.values.PCollectionView;

/** A plan as the views see it. */
final class Graphs {
  private Graphs() {}

  static JobGraph of(Plan plan, String jobName) {
    Map<PCollectionView<?>, String> publishers = new HashMap<>();
    List<JobGraph.Node> nodes = new ArrayList<>();
    for (Step step : plan.steps()) {
      List<String> inputs = new ArrayList<>();
      step.inputs().forEach(edge -> inputs.add(edge.producer().name()));
      if (step.work() instanceof Work.Publish publish) {
        publishers.put(publish.view(), step.name());
      } else if (step.work() instanceof Work.AwaitViews await) {
        await.views().forEach(view -> inputs.add(publishers.get(view)));
      }
      boolean internal = step.role() != Step.Role.USER;
      nodes.add(new JobGraph.Node(step.name(), step.label(), kind(step), inputs, internal));
    }
    return new JobGraph(jobName, !plan.bounded(), nodes);
  }

  private static JobGraph.Kind kind(Step step) {
    Work work = step.work();
    if (work instanceof Work.Apply apply) {
      return apply.stateful() ? JobGraph.Kind.STATEFUL_PAR_DO : JobGraph.Kind.PAR_DO;
    } else if (work instanceof Work.Group group) {
      return group.combiner() == null ? JobGraph.Kind.GROUP : JobGraph.Kind.COMBINE;
    } else if (work instanceof Work.Assign) {
      return JobGraph.Kind.WINDOW;
    } else if (work instanceof Work.Union) {
      return JobGraph.Kind.FLATTEN;
    } else if (work instanceof Work.Publish || work instanceof Work.AwaitViews) {
      return JobGraph.Kind.SIDE_INPUT;
    }
    return step.inputs().isEmpty() ? JobGraph.Kind.SOURCE : JobGraph.Kind.RESHUFFLE;
  }
}
