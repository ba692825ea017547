package dev.tidemark.bench.workload;

import java.util.concurrent.Callable;

/** A job on some engine, which sends its results to the {@link Digest}. */
@FunctionalInterface
public interface Job {
  /** Runs until the last result is in. */
  void run(Settings settings) throws Exception;

  /** The whole of a job's process: runs it, reports, and exits whatever threads are left. */
  static void execute(String[] arguments, Job job) {
    try {
      Settings settings = new Settings(arguments);
      Callable<Double> probe = settings.has("probe") ? Probes.start(settings) : null;
      job.run(settings);
      if (probe != null) {
        Report.figure(settings.text("probe"), probe.call());
      }
      Report.result(Report.RESULT, Digest.take());
      System.exit(0);
    } catch (Throwable failure) {
      failure.printStackTrace();
      System.exit(1);
    }
  }
}
