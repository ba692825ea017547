package dev.tidemark.runner.engine;

import static java.util.Objects.requireNonNull;

import dev.tidemark.runner.flow.JobContext;
import dev.tidemark.runner.flow.Lane;
import dev.tidemark.runner.flow.Operator;
import dev.tidemark.runner.flow.Probe;
import dev.tidemark.runner.flow.Samples;
import dev.tidemark.runner.flow.Times;
import dev.tidemark.runner.inspect.BatchReport;
import dev.tidemark.runner.inspect.JobGraph;
import dev.tidemark.runner.inspect.JobListener;
import dev.tidemark.runner.inspect.OperatorReport;
import dev.tidemark.runner.inspect.Pane;
import dev.tidemark.runner.inspect.ReportRequest;
import dev.tidemark.runner.inspect.Sample;
import dev.tidemark.runner.plan.Plan;
import dev.tidemark.runner.plan.Step;
import dev.tidemark.runner.plan.Work;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.joda.time.Instant;

/** Builds each listener's reports at the quiet point between two batches. */
final class Reporter {
  private final Plan plan;
  private final Stages stages;
  private final JobContext job;
  private final Monitor monitor;
  private final List<JobListener> listeners;
  private final Map<Step, List<StageRunner>> running = new HashMap<>();

  /** The steps that reports list rows of, with their counts at the start of the batch. */
  private final Map<Step, Counts> listed = new LinkedHashMap<>();

  private final List<ReportRequest> requests = new ArrayList<>();
  private boolean reporting = true;
  private long batch;
  private boolean idle = true;

  private record Counts(long written, long dropped, long merged) {}

  Reporter(Plan plan, Stages stages, JobContext job, Monitor monitor, List<JobListener> listeners) {
    this.plan = plan;
    this.stages = stages;
    this.job = job;
    this.monitor = monitor;
    this.listeners = listeners;
    for (Step step : plan.steps()) {
      running.put(step, stages.running(step));
      if (step.explained() || stages.writers().contains(step) || isGate(step)) {
        listed.put(step, new Counts(0, 0, 0));
      }
    }
  }

  private static boolean isGate(Step step) {
    return step.work() instanceof Work.AwaitViews;
  }

  void start(long firstBatch) {
    batch = firstBatch;
    JobGraph graph = Graphs.of(plan, job.options().getJobName());
    for (JobListener listener : listeners) {
      listener.onInspect(request -> report(request, -1));
      listener.onStart(graph);
    }
  }

  @SuppressWarnings("ReferenceEquality")
  void beforeBatch() {
    boolean before = reporting;
    reporting = false;
    requests.clear();
    for (JobListener listener : listeners) {
      ReportRequest request = listener.request();
      requests.add(request);
      reporting |= request != ReportRequest.NONE;
    }
    if (reporting || before) {
      listed.replaceAll((step, old) -> counts(step));
      listed.keySet().forEach(step -> job.probe(step).begin(requests));
    }
  }

  @SuppressWarnings("ReferenceEquality")
  void afterBatch(long number, boolean wasIdle) {
    batch = number;
    idle = wasIdle;
    for (int i = 0; i < listeners.size(); i++) {
      if (requests.get(i) != ReportRequest.NONE) {
        listeners.get(i).onBatch(report(requests.get(i), i));
      }
    }
  }

  /** With no listener's index, it reports the job as it stands and none of the batch's events. */
  private BatchReport report(ReportRequest request, int listener) {
    List<BatchReport.Written> written = new ArrayList<>();
    List<OperatorReport> operators = new ArrayList<>();
    listed.forEach(
        (step, before) -> {
          Probe probe = job.probe(step);
          Counts now = counts(step);
          Sample<Pane> panes = sample(probe.panes, listener, now.written() - before.written());
          if (stages.writers().contains(step)) {
            written.add(new BatchReport.Written(step.name(), panes));
          }
          // A gate has something to say only when it drops rows whose side input is gone.
          if (step.explained() || (isGate(step) && now.dropped() > before.dropped())) {
            StageRunner stage = stages.startedBy(step);
            Operator.Description state =
                stage
                    .operator()
                    .describe(request.steps().test(step.name()) ? request : ReportRequest.TOTALS);
            operators.add(
                new OperatorReport(
                    step.name(),
                    Times.instant(stage.inputWatermark()),
                    stage.holder(),
                    panes,
                    sample(probe.drops, listener, now.dropped() - before.dropped()),
                    sample(probe.merges, listener, now.merged() - before.merged()),
                    state.state(),
                    state.timers(),
                    sample(probe.arrivals, listener, 0).rows()));
          }
        });
    List<BatchReport.StepStats> stats =
        request.stats() ? plan.steps().stream().map(this::stats).toList() : List.of();
    return new BatchReport(batch, Instant.ofEpochMilli(job.now()), idle, written, operators, stats);
  }

  private static <T> Sample<T> sample(Samples<T> samples, int listener, long total) {
    return listener < 0 ? Sample.empty() : samples.sample(listener, total);
  }

  private Counts counts(Step step) {
    Probe probe = job.probe(step);
    return new Counts(rowsOut(step), probe.dropped.sum(), probe.merged.sum());
  }

  private BatchReport.StepStats stats(Step step) {
    long watermark =
        stagesOf(step).stream().mapToLong(StageRunner::outputWatermark).min().orElse(Times.END);
    long rowsIn = 0;
    for (StageRunner stage : stages.inOrder()) {
      for (Lane lane : stage.lanes()) {
        rowsIn += lane.rowsIn(step.id());
      }
    }
    return new BatchReport.StepStats(
        step.name(),
        step.work() instanceof Work.Union ? rowsOut(step) : rowsIn,
        rowsOut(step),
        monitor.busyMillis(step),
        Times.instant(watermark));
  }

  private long rowsOut(Step step) {
    if (step.work() instanceof Work.Union) {
      // A Flatten is no code in a lane, so it has no counter.
      return step.inputs().stream().mapToLong(edge -> rowsOut(edge.producer())).sum();
    }
    long rows = 0;
    for (StageRunner stage : stagesOf(step)) {
      for (Lane lane : stage.lanes()) {
        rows += lane.rowsOut(step.id());
      }
    }
    return rows;
  }

  private List<StageRunner> stagesOf(Step step) {
    return requireNonNull(running.get(step));
  }
}
