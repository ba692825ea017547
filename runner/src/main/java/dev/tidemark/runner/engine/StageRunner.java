package dev.tidemark.runner.engine;

import static java.util.Objects.requireNonNull;

import dev.tidemark.runner.checkpoint.Participant;
import dev.tidemark.runner.flow.Bundled;
import dev.tidemark.runner.flow.JobContext;
import dev.tidemark.runner.flow.Lane;
import dev.tidemark.runner.flow.Operator;
import dev.tidemark.runner.flow.Stage;
import dev.tidemark.runner.flow.StepFailure;
import dev.tidemark.runner.flow.Times;
import dev.tidemark.runner.inspect.Holder;
import dev.tidemark.runner.plan.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One stage: its operator, its lanes and its watermarks. */
final class StageRunner implements Stage, Participant {
  final List<StageRunner> upstream;
  final List<StageRunner> downstream = new ArrayList<>();

  private final Step step;
  private final JobContext job;
  private final TaskRunner tasks;
  private final Lane.Wiring wiring;
  private final List<Lane> lanes = new CopyOnWriteArrayList<>();
  private final Deque<Lane> freeLanes = new ArrayDeque<>();
  private final boolean bounded;
  private final Pace working = new Pace();
  private final Pace finishing = new Pace();
  private @Nullable Operator operator;
  private int pooledLanes;
  private long input = Times.START;
  private long output = Times.START;
  private boolean heldByBundle;

  /** Whether a later stage has more queued than it can take. */
  boolean throttled;

  StageRunner(
      Step step, List<StageRunner> upstream, JobContext job, TaskRunner tasks, Lane.Wiring wiring) {
    this.step = step;
    this.upstream = upstream;
    this.job = job;
    this.tasks = tasks;
    this.wiring = wiring;
    this.bounded = step.bounded();
    upstream.forEach(stage -> stage.downstream.add(this));
  }

  void start(Operator first) {
    operator = first;
  }

  /** Runs the stage's part of a batch. Returns whether it had anything to do. */
  boolean run() {
    if (output == Times.END) {
      return false;
    }
    long arrived = Times.END;
    for (StageRunner stage : upstream) {
      arrived = Math.min(arrived, stage.output);
    }
    input = Math.max(input, arrived);
    boolean worked;
    try {
      worked = operator().process(input);
    } catch (Exception e) {
      job.checkRunning();
      throw StepFailure.of(step, e);
    }
    long reached = Math.min(input, operator().hold());
    worked |= finishBundles(reached == Times.END);
    if (!heldByBundle) {
      output = Math.max(output, reached);
    }
    return worked;
  }

  /**
   * Bundles of bounded rows last, since each may become a file. Others end when input runs dry, and
   * under a backlog at each settling batch, so that they do not hold the watermark for long.
   */
  private boolean finishBundles(boolean last) {
    boolean all = last || job.closing || (!bounded && (job.settling || !job.backlog));
    List<Lane> ending = new ArrayList<>();
    heldByBundle = false;
    for (Lane lane : lanes) {
      boolean ends = false;
      boolean holds = false;
      for (Bundled fn : lane.bundled()) {
        ends |= fn.bundleOpen() && (all || fn.awaitsCommit());
        holds |= fn.holdsRows();
      }
      if (ends) {
        ending.add(lane);
      }
      heldByBundle |= holds && !ends;
    }
    long before = rowsOut(ending);
    run(
        ending,
        lane -> lane,
        (lane, same) -> lane.bundled().forEach(Bundled::finishBundle),
        finishing);
    return rowsOut(ending) > before;
  }

  private static long rowsOut(List<Lane> lanes) {
    long rows = 0;
    for (Lane lane : lanes) {
      rows += lane.rowsOutOfDoFns();
    }
    return rows;
  }

  /** What keeps the stage's input watermark where it is. */
  Holder holder() {
    StageRunner slowest = null;
    for (StageRunner stage : upstream) {
      slowest = slowest == null || stage.output < slowest.output ? stage : slowest;
    }
    if (slowest == null || slowest.output == Times.END) {
      return new Holder(Holder.Kind.NONE, step.name(), "", Times.instant(Times.END));
    }
    Operator.Cause cause;
    long hold = slowest.operator().hold();
    if (slowest.heldByBundle && slowest.output < Math.min(hold, slowest.input)) {
      cause = new Operator.Cause(Holder.Kind.WAITING_ROWS, "a bundle that is still open");
    } else if (hold < slowest.input) {
      cause = slowest.operator().holder();
    } else {
      return slowest.holder();
    }
    return new Holder(
        cause.kind(), slowest.step.name(), cause.detail(), Times.instant(slowest.output));
  }

  @Override
  public Lane lane(int index) {
    synchronized (lanes) {
      while (lanes.size() <= index) {
        lanes.add(new Lane(job, step, wiring));
      }
    }
    return lanes.get(index);
  }

  List<Lane> lanes() {
    return lanes;
  }

  @Override
  public <T> void runEach(List<T> work, Function<T, Lane> laneOf, Task<T> body) {
    run(work, laneOf, body, working);
  }

  private <T> void run(List<T> work, Function<T, Lane> laneOf, Task<T> body, Pace pace) {
    if (!work.isEmpty()) {
      tasks.run(work.size(), i -> runOne(work.get(i), laneOf.apply(work.get(i)), body), pace);
    }
  }

  @Override
  public <T> void runAnywhere(List<T> work, Task<T> body) {
    if (!work.isEmpty()) {
      tasks.run(
          work.size(),
          i -> {
            Lane lane = borrowLane();
            runOne(work.get(i), lane, body);
            synchronized (freeLanes) {
              freeLanes.push(lane);
            }
          },
          working);
    }
  }

  private Lane borrowLane() {
    synchronized (freeLanes) {
      return freeLanes.isEmpty() ? lane(pooledLanes++) : freeLanes.pop();
    }
  }

  private <T> void runOne(T task, Lane lane, Task<T> body) {
    tasks.onLane(lane, step, () -> body.run(task, lane));
  }

  @Override
  public boolean blocked() {
    return tasks.blocked();
  }

  @Override
  public boolean throttled() {
    return throttled;
  }

  @Override
  public Step step() {
    return step;
  }

  @Override
  public JobContext job() {
    return job;
  }

  @Override
  public Operator operator() {
    return requireNonNull(operator);
  }

  @Override
  public long inputWatermark() {
    return input;
  }

  @Override
  public long outputWatermark() {
    return output;
  }

  @Override
  public void restoreWatermarks(long input, long output) {
    this.input = input;
    this.output = output;
  }
}
