package dev.tidemark.cli.run;

import dev.tidemark.dashboard.Dashboard;
import dev.tidemark.runner.inspect.JobListener;
import dev.tidemark.runner.inspect.ViewOptions;
import java.nio.file.Path;

/**
 * A dashboard that is served until Ctrl-C, since a file job ends before anyone can open its page.
 */
public final class LastingDashboard {
  private final Dashboard dashboard;

  /** Takes the dashboard over from the runner, which would close it with the job. */
  LastingDashboard(ViewOptions options) {
    this(Dashboard.start(options));
    options.setDashboardPort(null);
  }

  private LastingDashboard(Dashboard dashboard) {
    this.dashboard = dashboard;
    Shutdown.waitForCommand();
  }

  /** Serves a saved run. */
  public static void view(Path trace, ViewOptions options) {
    new LastingDashboard(Dashboard.view(trace, options)).serveUntilSignal();
  }

  JobListener listener() {
    return dashboard.listener();
  }

  void serveUntilSignal() {
    try (dashboard) {
      Shutdown.awaitSignal("Serving " + dashboard.url() + " until Ctrl-C");
    }
  }
}
