package dev.tidemark.runner.flow;

import dev.tidemark.runner.plan.Plan;
import dev.tidemark.runner.plan.Step;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.beam.sdk.options.PipelineOptions;

/**
 * What the operators of one job share. The job's thread changes it between batches or stages, but
 * for the few members that say otherwise.
 */
public final class JobContext {
  private final PipelineOptions options;
  private final Settings settings;
  private final InstantSource clock;
  private final List<Probe> probes;
  private final Queue<Commit> commits = new ConcurrentLinkedQueue<>();

  /** Whether this batch ends every bundle, because a checkpoint follows it. */
  public boolean closing;

  /** Whether this batch ends every bundle of unbounded rows, however much input is waiting. */
  public boolean settling;

  /** Whether sources are to read nothing for now, because the job is stopping. */
  public boolean paused;

  /** Whether unbounded input is to end here. */
  public boolean draining;

  /** Whether a source had more to give than this batch took. Tasks set it. */
  public volatile boolean backlog;

  /** Whether bounded input was left over in this batch, and in the one before. */
  public boolean boundedLeft;

  public boolean boundedLeftBefore;

  /** The ids of the last checkpoint that was cut, and of the last that is durable. */
  public long lastCut;

  public long lastDurable;

  /**
   * Milliseconds since the job began, a few behind, for loops that cannot afford to ask the clock.
   * Once the job is aborted it is past every deadline.
   */
  public volatile long uptime;

  /** Whether the job has failed or been cancelled, so that running tasks should give up. */
  public volatile boolean aborted;

  /** Processing time at the start of the batch: when its rows count as having arrived. */
  public long batchTime;

  private long scriptedMillis;

  /**
   * How the job runs.
   *
   * @param scripted whether a TestStream moves processing time
   */
  public record Settings(int workers, boolean adaptive, boolean checkpoints, boolean scripted) {}

  public JobContext(PipelineOptions options, Settings settings, InstantSource clock, Plan plan) {
    this.options = options;
    this.settings = settings;
    this.clock = clock;
    this.probes = plan.steps().stream().map(Probe::new).toList();
  }

  public PipelineOptions options() {
    return options;
  }

  public Settings settings() {
    return settings;
  }

  /** Enough key groups that a slow one leaves no worker idle for long. */
  public int keyGroups() {
    return Math.max(8, 4 * settings.workers());
  }

  /** Processing time. */
  public long now() {
    return settings.scripted() ? scriptedMillis : clock.millis();
  }

  public void advanceScriptedTime(long millis) {
    scriptedMillis += millis;
    batchTime = scriptedMillis;
  }

  public List<Probe> probes() {
    return probes;
  }

  public Probe probe(Step step) {
    return probes.get(step.id());
  }

  /**
   * Queues work for after the next checkpoint, or the batch if there are none. Tasks may call it.
   */
  public void afterCommit(Commit commit) {
    commits.add(commit);
  }

  public boolean hasCommits() {
    return !commits.isEmpty();
  }

  public List<Commit> takeCommits() {
    List<Commit> taken = new ArrayList<>();
    for (Commit commit; (commit = commits.poll()) != null; ) {
      taken.add(commit);
    }
    return taken;
  }

  /** Throws if the job is over. Long loops call it now and then. */
  public void checkRunning() {
    if (aborted) {
      throw new CancellationException();
    }
  }
}
