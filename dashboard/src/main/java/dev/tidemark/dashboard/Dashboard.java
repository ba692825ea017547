package dev.tidemark.dashboard;

import dev.tidemark.runner.inspect.JobListener;
import dev.tidemark.runner.inspect.ViewOptions;
import java.net.URI;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A running dashboard. Its address is printed on standard error.
 *
 * <p>{@code --dashboardPort} needs none of this. Use {@link #start} for a page that outlives its
 * job, and {@link #view} for a saved run. Both listen where the options say, by default on a free
 * port of loopback, and throw {@link IllegalArgumentException} if they cannot.
 */
public final class Dashboard implements AutoCloseable {
  private final History history;
  private final StateSearch search = new StateSearch();
  private final Access access;
  private final int port;
  private @Nullable Server server;

  /** Checks the options, but does not listen yet: the job may still be refused. */
  Dashboard(History history, ViewOptions options) {
    String token = options.getDashboardToken();
    this.history = history;
    this.access =
        new Access(
            options.getDashboardHost(),
            token != null ? token : System.getenv(Access.TOKEN_VARIABLE));
    this.port = Objects.requireNonNullElse(options.getDashboardPort(), 0);
  }

  Dashboard open() {
    server = new Server(access, port, new Routes(history, search));
    System.err.println("Dashboard: " + url() + (access.needsToken() ? "?token=<your token>" : ""));
    return this;
  }

  /** Serves a page for the job that is given {@link #listener()}, until it is closed. */
  public static Dashboard start(ViewOptions options) {
    return new Dashboard(new History(), options).open();
  }

  /**
   * Serves a run that was saved with {@code --explain=json}.
   *
   * @throws IllegalArgumentException with file and line, if the file is not such a trace
   */
  public static Dashboard view(Path trace, ViewOptions options) {
    return new Dashboard(TraceReader.read(trace), options).open();
  }

  /** The listener for one job's {@code TidemarkOptions.setJobListeners}. */
  public JobListener listener() {
    return listener(() -> {}, () -> {});
  }

  JobListener listener(Runnable atStart, Runnable atEnd) {
    return new Sampler(history, search, atStart, atEnd);
  }

  /** The address of the page. */
  public URI url() {
    return Objects.requireNonNull(server).url();
  }

  /** Answers the requests in hand, so that an open page learns how the job ended, and stops. */
  @Override
  public void close() {
    search.close();
    if (server != null) {
      server.stop();
    }
  }
}
