package dev.tidemark.runner.testing;

import dev.tidemark.runner.console.StepNames;
import dev.tidemark.runner.inspect.BatchReport;
import dev.tidemark.runner.inspect.DroppedRow;
import dev.tidemark.runner.inspect.JobGraph;
import dev.tidemark.runner.inspect.JobListener;
import dev.tidemark.runner.inspect.OperatorReport;
import dev.tidemark.runner.inspect.ReportRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Carries each step's latest report, and all of its drops, from the job's thread to the test's. */
final class Recorder implements JobListener {
  private static final ReportRequest STATE_AND_DROPS =
      new ReportRequest(0, Integer.MAX_VALUE, Integer.MAX_VALUE, 0, false, step -> true, null);

  private final Map<String, OperatorReport> latest = new LinkedHashMap<>();
  private final Map<String, List<DroppedRow>> dropped = new HashMap<>();
  private @Nullable StepNames names;

  @Override
  public synchronized void onStart(JobGraph graph) {
    names = new StepNames(graph);
  }

  @Override
  public ReportRequest request() {
    return STATE_AND_DROPS;
  }

  @Override
  public synchronized void onBatch(BatchReport report) {
    for (OperatorReport step : report.operators()) {
      latest.put(step.name(), step);
      dropped.computeIfAbsent(step.name(), name -> new ArrayList<>()).addAll(step.dropped().rows());
    }
  }

  /** The full name of the one stateful step that {@code wanted} names. */
  synchronized String find(String wanted) {
    Set<String> named = Objects.requireNonNull(names).find(wanted);
    List<String> found = latest.keySet().stream().filter(named::contains).toList();
    if (found.size() != 1) {
      throw new IllegalArgumentException(
          "'%s' must name one of the stateful steps %s".formatted(wanted, latest.keySet()));
    }
    return found.get(0);
  }

  synchronized OperatorReport latest(String step) {
    return Objects.requireNonNull(latest.get(step));
  }

  synchronized List<DroppedRow> dropped(String step) {
    return List.copyOf(dropped.getOrDefault(step, List.of()));
  }
}
