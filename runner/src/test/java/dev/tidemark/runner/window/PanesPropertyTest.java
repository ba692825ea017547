package dev.tidemark.runner.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.runner.TidemarkResult;
import dev.tidemark.runner.inspect.BatchReport;
import dev.tidemark.runner.inspect.JobListener;
import dev.tidemark.runner.inspect.ReportRequest;
import dev.tidemark.runner.support.Jobs;
import dev.tidemark.runner.support.Sink;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.beam.sdk.Pipeline;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random windows, triggers and scripts, against Beam's ReduceFnRunner. -Dscenarios=N runs more. */
final class PanesPropertyTest {
  private static final int SCENARIOS = Integer.getInteger("scenarios", 400);

  @TempDir Path directory;

  @Test
  void panesEqualBeamsAndNoStateIsLeft() throws Exception {
    for (long seed = 0; seed < SCENARIOS; seed++) {
      List<BatchReport> reports = new ArrayList<>();
      // Every other run is watched, which must change nothing.
      JobListener listener = seed % 2 == 0 ? Jobs.recording(reports) : totalsInto(reports);
      String workers = "--workers=" + (1 + seed % 3);
      check(new Scenario(seed), Jobs.pipeline(workers), pipeline -> Jobs.run(pipeline, listener));
      assertThat(reports.get(reports.size() - 1).operators().get(0).state().total()).isZero();
    }
  }

  @Test
  void restartsBetweenBatchesChangeNothing() throws Exception {
    for (long seed = 0; seed < SCENARIOS / 10; seed++) {
      Path checkpoints = directory.resolve("seed" + seed);
      int batches = seed % 2 == 0 ? 1 : 3;
      check(
          new Scenario(seed),
          Jobs.pipeline(),
          job -> Jobs.runWithRestarts(job, checkpoints, batches));
    }
  }

  private static void check(
      Scenario scenario, Pipeline pipeline, Function<Pipeline, TidemarkResult> run)
      throws Exception {
    var sink = Sink.of(scenario.applyTo(pipeline));
    TidemarkResult result = run.apply(pipeline);
    List<String> panes =
        sink.rows().stream()
            .map(
                row ->
                    Scenario.describe(
                        row.getValue(), row.getWindow(), row.getTimestamp(), row.getPaneInfo()))
            .toList();
    Oracle oracle = new Oracle(scenario);
    assertThat(panes).as("%s", scenario).containsExactlyInAnyOrderElementsOf(oracle.panes);
    assertThat(result.droppedRows().values().stream().mapToLong(Long::longValue).sum())
        .as("rows dropped in %s", scenario)
        .isEqualTo(oracle.dropped);
  }

  private static JobListener totalsInto(List<BatchReport> reports) {
    return new JobListener() {
      @Override
      public ReportRequest request() {
        return ReportRequest.TOTALS;
      }

      @Override
      public void onBatch(BatchReport report) {
        reports.add(report);
      }
    };
  }
}
