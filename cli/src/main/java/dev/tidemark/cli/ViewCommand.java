package dev.tidemark.cli;

import dev.tidemark.cli.classpath.ClassPath;
import dev.tidemark.cli.classpath.OptionalPart;
import dev.tidemark.cli.run.LastingDashboard;
import dev.tidemark.runner.inspect.ViewOptions;
import java.nio.file.Path;
import java.util.List;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "view",
    header = "Open a run that was saved with --explain=json in the dashboard.",
    footer = {
      "  tidemark run job.yaml --explain=json > trace.jsonl",
      "  tidemark view trace.jsonl --port 8080"
    })
@SuppressWarnings("NullAway.Init") // picocli fills in the file.
final class ViewCommand implements Runnable {
  @Parameters(paramLabel = "TRACE.jsonl", description = "The saved run.")
  private Path trace;

  @Option(
      names = {"--port", "--dashboard"},
      paramLabel = "PORT",
      description = "By default a free one.")
  private int port;

  @Option(
      names = "--dashboard-host",
      paramLabel = "HOST",
      description = "The address. Any but loopback needs TIDEMARK_DASHBOARD_TOKEN.")
  private String host = "127.0.0.1";

  @Override
  public void run() {
    ClassPath.require(List.of(OptionalPart.DASHBOARD));
    ViewOptions options = PipelineOptionsFactory.as(ViewOptions.class);
    options.setDashboardPort(port);
    options.setDashboardHost(host);
    LastingDashboard.view(trace, options);
  }
}
