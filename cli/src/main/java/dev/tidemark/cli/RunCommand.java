package dev.tidemark.cli;

import dev.tidemark.cli.job.JobFile;
import dev.tidemark.cli.job.Setting;
import dev.tidemark.cli.run.Job;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "run",
    header = "Run a job file, written in Beam YAML.",
    customSynopsis = "tidemark run JOB.yaml [FLAG]...",
    footer = {
      "  tidemark run sessions.yaml --check",
      "  tidemark run sessions.yaml --runner=FlinkRunner --flinkMaster=flink.example.com:8081"
    })
@SuppressWarnings("NullAway.Init") // picocli fills in the fields.
final class RunCommand implements Callable<Integer> {
  @Parameters(paramLabel = "JOB.yaml", description = "The job file.")
  private Path file;

  @Option(
      names = "--check",
      description = "Look for mistakes and print each step's columns, but do not run.")
  private boolean check;

  @Mixin private RunFlags run;

  @Spec private CommandSpec spec;

  @Override
  public Integer call() throws IOException {
    Setting flags = run.options(spec);
    Job job = new Job(String.valueOf(file.getFileName()), JobFile.read(file), flags);
    if (check) {
      job.describe(System.out);
      return ExitCode.OK;
    }
    return Errors.statusOf(job.run());
  }
}
