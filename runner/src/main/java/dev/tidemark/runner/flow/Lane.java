package dev.tidemark.runner.flow;

import dev.tidemark.runner.plan.Edge;
import dev.tidemark.runner.plan.Step;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One copy of a stage's fused steps, used by one thread at a time. Nothing in a lane needs a lock.
 */
public final class Lane {
  private final JobContext job;
  private final Step root;
  private final Wiring wiring;
  private final @Nullable Tally[] tallies;
  private final Map<Step, Receiver> inlets = new HashMap<>();
  private final TreeMap<Integer, Bundled> bundled = new TreeMap<>();
  private final List<Runnable> flushes = new ArrayList<>();
  private @Nullable Receiver output;
  private @Nullable StepFailure failure;

  // Every row changes the running step, so it gets a cache line of its own, as in a Tally.
  @SuppressWarnings({"unused", "MultiVariableDeclaration"})
  private long before1, before2, before3, before4, before5, before6;

  private long current = -1;

  @SuppressWarnings({"unused", "MultiVariableDeclaration"})
  private long after1, after2, after3, after4, after5, after6, after7;

  /** How the engine builds a lane's steps. */
  public interface Wiring {
    /** Makes the lane's copy of a step, or the inlet of the stage that the step starts. */
    Receiver inlet(Lane lane, Step step);

    /** Puts whatever watches an edge in front of its consumers. */
    Receiver watch(Edge edge, Receiver consumers);
  }

  public Lane(JobContext job, Step root, Wiring wiring) {
    this.job = job;
    this.root = root;
    this.wiring = wiring;
    this.tallies = new Tally[job.probes().size()];
  }

  public JobContext job() {
    return job;
  }

  /** Where the rows of the stage's first step go. */
  public Receiver output() {
    if (output == null) {
      output = output(root.output());
    }
    return output;
  }

  /** Where the rows of an edge go. */
  public Receiver output(Edge edge) {
    List<Receiver> receivers = new ArrayList<>();
    for (Step consumer : edge.consumers()) {
      Receiver inlet = inlets.get(consumer);
      if (inlet == null) {
        inlet = wiring.inlet(this, consumer);
        inlets.put(consumer, inlet);
      }
      receivers.add(inlet);
    }
    return wiring.watch(edge, receivers.size() == 1 ? receivers.get(0) : toAll(receivers));
  }

  private static Receiver toAll(List<Receiver> receivers) {
    Receiver[] all = receivers.toArray(new Receiver[0]);
    return (value, timestamp, envelope) -> {
      for (Receiver receiver : all) {
        receiver.accept(value, timestamp, envelope);
      }
    };
  }

  /** Notes that the step with this id runs now, and returns the id of the one that did before. */
  public int enter(int step) {
    int before = current();
    current = step;
    return before;
  }

  /** The id of the running step, or -1. Metrics and the time spent are put down to it. */
  public int current() {
    return (int) current;
  }

  /** The counts of the step with this id. */
  public Tally tally(int step) {
    Tally tally = tallies[step];
    if (tally == null) {
      tally = new Tally();
      tallies[step] = tally;
    }
    return tally;
  }

  public long rowsIn(int step) {
    Tally tally = tallies[step];
    return tally == null ? 0 : tally.in;
  }

  public long rowsOut(int step) {
    Tally tally = tallies[step];
    return tally == null ? 0 : tally.out;
  }

  public long rowsOutOfDoFns() {
    long rows = 0;
    for (int step : bundled.keySet()) {
      rows += rowsOut(step);
    }
    return rows;
  }

  /**
   * Returns the exception to throw for what {@code step} threw. The lane remembers it, so the job
   * fails even if a DoFn further up catches it.
   */
  public StepFailure fail(Step step, Throwable thrown) {
    if (failure == null) {
      failure = StepFailure.of(step, thrown);
    }
    return failure;
  }

  public void throwIfFailed() {
    if (failure != null) {
      throw failure;
    }
  }

  /** Has {@code flush} run at the end of each task, for a step that gathers a few rows. */
  public void afterEachTask(Runnable flush) {
    flushes.add(flush);
  }

  public void endTask() {
    for (Runnable flush : flushes) {
      flush.run();
    }
  }

  public void add(Step step, Bundled fn) {
    bundled.put(step.id(), fn);
  }

  /** The lane's DoFns, each before those that it feeds. */
  public Collection<Bundled> bundled() {
    return bundled.values();
  }
}
