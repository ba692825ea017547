package dev.tidemark.runner.engine;

import static java.util.Objects.requireNonNull;

import dev.tidemark.runner.exchange.GateOperator;
import dev.tidemark.runner.exchange.ShuffleOperator;
import dev.tidemark.runner.exchange.SpillSpace;
import dev.tidemark.runner.flow.JobContext;
import dev.tidemark.runner.flow.Lane;
import dev.tidemark.runner.flow.Operator;
import dev.tidemark.runner.flow.Probe;
import dev.tidemark.runner.flow.Receiver;
import dev.tidemark.runner.pardo.FnRunner;
import dev.tidemark.runner.plan.Edge;
import dev.tidemark.runner.plan.Plan;
import dev.tidemark.runner.plan.Step;
import dev.tidemark.runner.plan.Work;
import dev.tidemark.runner.sideinput.SideInput;
import dev.tidemark.runner.sideinput.SideInputsReady;
import dev.tidemark.runner.source.BoundedRead;
import dev.tidemark.runner.source.ImpulseOperator;
import dev.tidemark.runner.source.ScriptOperator;
import dev.tidemark.runner.source.UnboundedRead;
import dev.tidemark.runner.splittable.SplittableOperator;
import dev.tidemark.runner.state.StatefulOperator;
import dev.tidemark.runner.window.GroupOperator;
import dev.tidemark.runner.window.WindowAssigner;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.beam.sdk.values.PCollectionView;

/**
 * The stages of a plan, in the order that they run. It knows which class does each kind of work.
 */
final class Stages implements Lane.Wiring {
  private final JobContext job;
  private final SpillSpace space;
  private final Set<Step> writers;
  private final Map<Step, StageRunner> byFirstStep = new LinkedHashMap<>();
  private final Map<PCollectionView<?>, SideInput> sideInputs = new HashMap<>();
  private final List<StageRunner> inOrder;

  Stages(Plan plan, JobContext job, SpillSpace space, TaskRunner tasks) {
    this.job = job;
    this.space = space;
    this.writers = plan.writers();
    for (Step step : plan.steps()) {
      if (step.work().startsStage()) {
        List<StageRunner> upstream = Plan.feeders(step).stream().map(this::startedBy).toList();
        StageRunner stage = new StageRunner(step, upstream, job, tasks, this);
        try {
          stage.start(operator(stage));
        } catch (UnsupportedOperationException e) {
          throw new UnsupportedOperationException(
              "Tidemark cannot run step '" + step.name() + "': " + e.getMessage(), e);
        }
        byFirstStep.put(step, stage);
      }
    }
    inOrder = List.copyOf(byFirstStep.values());
    plan.steps().forEach(this::registerSideInputReader);
  }

  private Operator operator(StageRunner stage) {
    Work work = stage.step().work();
    if (work instanceof Work.Impulse) {
      return new ImpulseOperator(stage);
    } else if (work instanceof Work.ReadBounded read) {
      return new BoundedRead(stage, read);
    } else if (work instanceof Work.ReadUnbounded read) {
      return new UnboundedRead(stage, read);
    } else if (work instanceof Work.Script script) {
      return new ScriptOperator(stage, script);
    } else if (work instanceof Work.Group group) {
      return new GroupOperator(stage, group, space);
    } else if (work instanceof Work.Shuffle shuffle) {
      return new ShuffleOperator(stage, shuffle, space);
    } else if (work instanceof Work.Publish publish) {
      SideInput input = new SideInput(stage, publish.view());
      sideInputs.put(publish.view(), input);
      return input;
    } else if (work instanceof Work.AwaitViews await) {
      List<SideInput> inputs = await.views().stream().map(this::sideInput).toList();
      return new GateOperator(stage, new SideInputsReady(inputs), space);
    } else if (work instanceof Work.AwaitCheckpoint) {
      return new GateOperator(stage, new GateOperator.NextCheckpoint(job), space);
    }
    return ((Work.Apply) work).splittable()
        ? new SplittableOperator(stage, space, this::sideInput)
        : new StatefulOperator(stage, space, this::sideInput);
  }

  private void registerSideInputReader(Step step) {
    if (step.work() instanceof Work.Apply apply && !apply.sideInputs().isEmpty()) {
      StageRunner stage = running(step).get(0);
      for (PCollectionView<?> view : apply.sideInputs().values()) {
        sideInput(view).addReader(stage::outputWatermark, step.input().windowing());
      }
    }
  }

  private SideInput sideInput(PCollectionView<?> view) {
    return requireNonNull(sideInputs.get(view));
  }

  @Override
  public Receiver inlet(Lane lane, Step step) {
    if (step.work().startsStage()) {
      return startedBy(step).operator().inlet(lane);
    } else if (step.work() instanceof Work.Assign assign) {
      return new WindowAssigner(lane, step, assign);
    } else if (step.work() instanceof Work.Apply) {
      return new FnRunner(lane, step, this::sideInput);
    }
    return lane.output(step.output());
  }

  /** Stateful steps list their own results. Of the others, only those that count as written do. */
  @Override
  public Receiver watch(Edge edge, Receiver consumers) {
    if (edge.producer().stateful() || !writers.contains(edge.producer())) {
      return consumers;
    }
    Probe probe = job.probe(edge.producer());
    return (value, timestamp, envelope) -> {
      if (probe.panes.wanted()) {
        probe.emit(null, value, timestamp, envelope, "");
      }
      consumers.accept(value, timestamp, envelope);
    };
  }

  List<StageRunner> inOrder() {
    return inOrder;
  }

  Set<Step> writers() {
    return writers;
  }

  StageRunner startedBy(Step step) {
    return requireNonNull(byFirstStep.get(step));
  }

  /** The stages that run a step: several if it comes after a Flatten. */
  List<StageRunner> running(Step step) {
    return step.work().startsStage()
        ? List.of(startedBy(step))
        : Plan.feeders(step).stream().map(this::startedBy).toList();
  }

  /** Asks every stage upstream of a congested one to pause. */
  void throttle() {
    for (int i = inOrder.size() - 1; i >= 0; i--) {
      StageRunner stage = inOrder.get(i);
      stage.throttled = false;
      for (StageRunner next : stage.downstream) {
        stage.throttled |= next.throttled || next.operator().congested();
      }
    }
  }
}
