package dev.tidemark.runner.engine;

import dev.tidemark.runner.flow.Lane;
import dev.tidemark.runner.plan.Plan;
import dev.tidemark.runner.plan.Step;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.beam.runners.core.metrics.MetricsContainerImpl;
import org.apache.beam.runners.core.metrics.MetricsContainerStepMap;
import org.apache.beam.sdk.metrics.BoundedTrie;
import org.apache.beam.sdk.metrics.Counter;
import org.apache.beam.sdk.metrics.Distribution;
import org.apache.beam.sdk.metrics.Gauge;
import org.apache.beam.sdk.metrics.Histogram;
import org.apache.beam.sdk.metrics.MetricName;
import org.apache.beam.sdk.metrics.MetricQueryResults;
import org.apache.beam.sdk.metrics.MetricResults;
import org.apache.beam.sdk.metrics.MetricsContainer;
import org.apache.beam.sdk.metrics.MetricsFilter;
import org.apache.beam.sdk.metrics.StringSet;
import org.apache.beam.sdk.util.HistogramData;
import org.jspecify.annotations.Nullable;

/**
 * Users' metrics, kept by lane and step and added up when asked for. No bundle is ever retried, so
 * attempted and committed values are the same.
 */
final class JobMetrics extends MetricResults {
  private final List<Step> steps;
  private final Queue<Cells> all = new ConcurrentLinkedQueue<>();

  private record Cells(Step step, MetricsContainerImpl container) {}

  JobMetrics(Plan plan) {
    this.steps = plan.steps();
  }

  @Override
  public MetricQueryResults queryMetrics(@Nullable MetricsFilter filter) {
    MetricsContainerStepMap sum = new MetricsContainerStepMap();
    all.forEach(cells -> sum.update(cells.step().name(), cells.container()));
    return MetricsContainerStepMap.asMetricResults(sum, sum).queryMetrics(filter);
  }

  /** The container for a thread that runs {@code lane}: it follows the step that the lane is in. */
  MetricsContainer containerFor(Lane lane) {
    return new ByStep(lane);
  }

  @SuppressWarnings(
      "serial") // Beam's interface is Serializable, but a thread's own is never stored.
  private final class ByStep implements MetricsContainer {
    private final Lane lane;
    private final @Nullable MetricsContainer[] containers = new MetricsContainer[steps.size()];

    ByStep(Lane lane) {
      this.lane = lane;
    }

    private MetricsContainer current() {
      int id = lane.current();
      MetricsContainer container = containers[id];
      if (container == null) {
        Cells cells = new Cells(steps.get(id), new MetricsContainerImpl(steps.get(id).name()));
        all.add(cells);
        container = cells.container();
        containers[id] = container;
      }
      return container;
    }

    @Override
    public Counter getCounter(MetricName name) {
      return current().getCounter(name);
    }

    @Override
    public Distribution getDistribution(MetricName name) {
      return current().getDistribution(name);
    }

    @Override
    public Gauge getGauge(MetricName name) {
      return current().getGauge(name);
    }

    @Override
    public StringSet getStringSet(MetricName name) {
      return current().getStringSet(name);
    }

    @Override
    public BoundedTrie getBoundedTrie(MetricName name) {
      return current().getBoundedTrie(name);
    }

    @Override
    public Histogram getHistogram(MetricName name, HistogramData.BucketType buckets) {
      return current().getHistogram(name, buckets);
    }
  }
}
