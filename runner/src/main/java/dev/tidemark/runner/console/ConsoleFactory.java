package dev.tidemark.runner.console;

import dev.tidemark.runner.TidemarkOptions;
import dev.tidemark.runner.inspect.JobListener;
import dev.tidemark.runner.inspect.JobListenerFactory;
import dev.tidemark.runner.inspect.ViewOptions;
import java.time.InstantSource;
import java.util.Optional;

/** Gives a job the console if it asks for one, and the stall notice if it has no view at all. */
public final class ConsoleFactory implements JobListenerFactory {
  private static final String DASHBOARD = "/dev/tidemark/dashboard/DashboardFactory.class";

  @Override
  public Optional<JobListener> create(ViewOptions options) {
    boolean dashboard = options.getDashboardPort() != null;
    if (dashboard && ConsoleFactory.class.getResource(DASHBOARD) == null) {
      throw new IllegalArgumentException(
          "--dashboardPort needs the dashboard on the class path: add the dependency"
              + " dev.tidemark:tidemark-dashboard");
    }
    if (options.getExplain() != null || narrowsConsole(options)) {
      return Optional.of(new Console(options));
    }
    InstantSource clock = options.as(TidemarkOptions.class).getProcessingClock();
    return dashboard
        ? Optional.empty()
        : Optional.of(new StallNotice(clock != null ? clock : InstantSource.system()));
  }

  /** Whoever says how to explain wants it explained. */
  private static boolean narrowsConsole(ViewOptions options) {
    return options.getExplainFile() != null
        || options.getExplainRows() != null
        || (options.getExplainKey() != null && !options.getExplainKey().isEmpty())
        || (options.getExplainStep() != null && !options.getExplainStep().isEmpty());
  }
}
