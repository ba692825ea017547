package dev.tidemark.cli.run;

import dev.tidemark.io.IoMetrics;
import org.apache.beam.runners.core.LateDataDroppingDoFnRunner;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.metrics.MetricNameFilter;
import org.apache.beam.sdk.metrics.MetricResult;
import org.apache.beam.sdk.metrics.MetricsFilter;

/** The counters of a job's sources and sinks. */
final class Counters {
  private Counters() {}

  /** The total, over all steps, of one of the counters that {@link IoMetrics} names. */
  static long total(PipelineResult job, String name) {
    return total(job, MetricNameFilter.named(IoMetrics.NAMESPACE, name));
  }

  /** The late rows that one of Beam's own runners has dropped. */
  static long droppedByBeam(PipelineResult job) {
    return total(
        job,
        MetricNameFilter.named(
            LateDataDroppingDoFnRunner.class, LateDataDroppingDoFnRunner.DROPPED_DUE_TO_LATENESS));
  }

  private static long total(PipelineResult job, MetricNameFilter name) {
    MetricsFilter filter = MetricsFilter.builder().addNameFilter(name).build();
    long total = 0;
    for (MetricResult<Long> counter : job.metrics().queryMetrics(filter).getCounters()) {
      total += counter.getAttempted();
    }
    return total;
  }
}
