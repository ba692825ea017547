package dev.tidemark.dashboard;

import dev.tidemark.runner.inspect.JobListener;
import dev.tidemark.runner.inspect.JobListenerFactory;
import dev.tidemark.runner.inspect.ViewOptions;
import java.util.Optional;

/** Gives a job with {@code --dashboardPort} a dashboard that lasts as long as the job does. */
public final class DashboardFactory implements JobListenerFactory {
  @Override
  public Optional<JobListener> create(ViewOptions options) {
    if (options.getDashboardPort() == null) {
      return Optional.empty();
    }
    Dashboard dashboard = new Dashboard(new History(), options);
    return Optional.of(dashboard.listener(dashboard::open, dashboard::close));
  }
}
