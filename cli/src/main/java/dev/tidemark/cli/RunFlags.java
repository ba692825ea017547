package dev.tidemark.cli;

import dev.tidemark.cli.job.Mapping;
import dev.tidemark.cli.job.Mistake;
import dev.tidemark.cli.job.Setting;
import dev.tidemark.cli.run.JobOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.Stack;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/** The flags that say how a job is run and watched. They become its pipeline options. */
final class RunFlags {
  @Option(
      names = "--late-output",
      paramLabel = "FILE",
      description = "Keep the rows that were dropped as late.")
  private @Nullable String lateOutput;

  @Option(
      names = "--explain",
      arity = "0..1",
      fallbackValue = "table",
      preprocessor = OptionalValue.class,
      paramLabel = "json",
      description = "Show what each batch wrote, its watermark and its state.")
  private @Nullable String explain;

  @Option(names = "--explain-key", paramLabel = "KEY", description = "Explain only this key.")
  private List<String> explainKeys = new ArrayList<>();

  @Option(names = "--explain-step", paramLabel = "STEP", description = "Explain only this step.")
  private List<String> explainSteps = new ArrayList<>();

  @Option(names = "--explain-rows", paramLabel = "N", description = "The most rows to list.")
  private @Nullable Integer explainRows;

  @Option(
      names = "--explain-file",
      paramLabel = "FILE",
      description = "Explain into a file, and print the results as usual.")
  private @Nullable String explainFile;

  @Option(
      names = "--dashboard",
      arity = "0..1",
      fallbackValue = "0",
      preprocessor = OptionalValue.class,
      paramLabel = "PORT",
      description = "Serve the live dashboard, by default on a free port.")
  private @Nullable Integer dashboard;

  @Option(
      names = "--dashboard-host",
      paramLabel = "HOST",
      description = "Its address. Any but loopback needs TIDEMARK_DASHBOARD_TOKEN.")
  private @Nullable String dashboardHost;

  @Option(
      names = "--checkpoint-dir",
      paramLabel = "DIR",
      description = "Keep checkpoints here, and resume from them.")
  private @Nullable String checkpointDir;

  @Option(
      names = "--checkpoint-interval",
      paramLabel = "TIME",
      description = "The time between checkpoints (default: 1s).")
  private @Nullable String checkpointInterval;

  @Option(names = "--workers", paramLabel = "N", description = "Threads (default: one per core).")
  private @Nullable Integer workers;

  @Option(
      names = "--runner",
      paramLabel = "RUNNER",
      description = "TidemarkRunner (the default) or FlinkRunner.")
  private @Nullable String runner;

  @Option(
      names = {"--flinkMaster", "--flink-master"},
      paramLabel = "HOST:PORT",
      description = "The cluster for FlinkRunner. Other Beam options go as --name=value.")
  private @Nullable String flinkMaster;

  /** The flags that were given, as a job's {@code options}. */
  Setting options(CommandSpec command) {
    Mapping options =
        new Mapping("")
            .put("late_output", "--late-output", lateOutput)
            .put("explain", "--explain", explain)
            .put("explain_key", "--explain-key", explainKeys)
            .put("explain_step", "--explain-step", explainSteps)
            .put("explain_rows", "--explain-rows", explainRows)
            .put("explain_file", "--explain-file", explainFile)
            .put("dashboard_port", "--dashboard", dashboard)
            .put("dashboard_host", "--dashboard-host", dashboardHost)
            .put("checkpoint_dir", "--checkpoint-dir", checkpointDir)
            .put("checkpoint_interval", "--checkpoint-interval", checkpointInterval)
            .put("workers", "--workers", workers)
            .put("runner", "--runner", runner)
            .put("flink_master", "--flinkMaster", flinkMaster);
    List<String> others = command.commandLine().getUnmatchedArguments();
    others.forEach(word -> checkIsBeamOption(word, command.optionsMap().keySet()));
    JobOptions.fromWords(others).entries().forEach(options::put);
    return options.build();
  }

  /** A word that is no flag of ours may be one of Beam's options, which always has a value. */
  private static void checkIsBeamOption(String word, Set<String> flags) {
    String name = word.split("=", 2)[0];
    boolean camelCase = name.matches("--[a-z]+[A-Z]\\w*");
    boolean near = flags.stream().anyMatch(flag -> Mistake.isNear(name, flag));
    if (word.matches("--\\w+=.*") && (camelCase || !near)) {
      return;
    }
    throw new Mistake(
        near
            ? Mistake.unknown("flag", name, flags)
            : "unexpected '" + name + "'; see --help. Beam's own options go as --name=value");
  }

  /** Keeps a flag whose value is optional from taking the file name that follows it. */
  static final class OptionalValue implements IParameterPreprocessor {
    @Override
    @SuppressWarnings("JdkObsolete") // The stack is picocli's.
    public boolean preprocess(
        Stack<String> rest, CommandSpec command, ArgSpec flag, Map<String, Object> info) {
      boolean attached = "=".equals(info.get("separator"));
      if (!attached && !rest.isEmpty() && !rest.peek().matches("table|json|\\d+")) {
        rest.push(((OptionSpec) flag).fallbackValue());
      }
      return false;
    }
  }
}
