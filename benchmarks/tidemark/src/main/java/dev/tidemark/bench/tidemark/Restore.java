package dev.tidemark.bench.tidemark;

import dev.tidemark.bench.beam.BeamJobs;
import dev.tidemark.bench.workload.Job;
import dev.tidemark.bench.workload.Pause;
import dev.tidemark.bench.workload.Report;
import dev.tidemark.bench.workload.Settings;
import dev.tidemark.runner.TidemarkOptions;
import dev.tidemark.runner.TidemarkResult;
import dev.tidemark.runner.inspect.BatchReport;
import dev.tidemark.runner.inspect.JobListener;
import dev.tidemark.runner.inspect.ReportRequest;
import java.lang.management.ManagementFactory;
import java.util.List;

/** Leaves a checkpoint with every window still open, or times a start to its first batch's end. */
public final class Restore {
  private Restore() {}

  public static void main(String[] arguments) {
    Job.execute(arguments, Restore::run);
  }

  private static void run(Settings settings) throws InterruptedException {
    TidemarkOptions options = BeamJobs.options(settings).as(TidemarkOptions.class);
    Pause.hold();
    if (settings.has("save")) {
      TidemarkResult job = (TidemarkResult) BeamJobs.build(settings, options).run();
      Pause.awaitLastEvent();
      job.awaitIdle();
      job.stop();
    } else {
      options.setJobListeners(List.of(new FirstBatch()));
      BeamJobs.build(settings, options).run().waitUntilFinish();
    }
  }

  private static final class FirstBatch implements JobListener {
    private boolean seen;

    @Override
    public ReportRequest request() {
      return ReportRequest.TOTALS;
    }

    @Override
    public void onBatch(BatchReport report) {
      if (!seen) {
        seen = true;
        Report.figure("start", ManagementFactory.getRuntimeMXBean().getUptime() / 1000.0);
        Pause.release();
      }
    }
  }
}
