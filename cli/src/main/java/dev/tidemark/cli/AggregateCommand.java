package dev.tidemark.cli;

import dev.tidemark.cli.job.JobFile;
import dev.tidemark.cli.job.Mapping;
import dev.tidemark.cli.job.Mistake;
import dev.tidemark.cli.job.Setting;
import dev.tidemark.cli.run.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Makes the job that a job file would hold from flags: a source, an Aggregate and a sink. */
@Command(
    name = "aggregate",
    header = "Count, sum and average rows by key and by window of event time.",
    customSynopsis = "tidemark aggregate SOURCE... [FLAG]...",
    footer = {
      "  tidemark aggregate rides.csv --time pickup --key borough --window fixed:1h --agg count,sum:fare",
      "  tidemark aggregate kafka://localhost:9092/clicks --time at --key user --window session:30m \\",
      "      --watermark 1m --output jdbc:sqlite:sessions.db --checkpoint-dir state"
    })
@SuppressWarnings("NullAway.Init") // picocli fills in the mixins and the spec.
final class AggregateCommand implements Callable<Integer> {
  @Option(
      names = "--key",
      split = ",",
      paramLabel = "COLUMN",
      description = "The columns to group by.")
  private List<String> keys = new ArrayList<>();

  @Option(
      names = "--window",
      paramLabel = "WINDOW",
      description =
          "fixed:10s, sliding:10m/2m, session:30m, day, week, month or global (the default).")
  private String window = "global";

  @Option(
      names = "--agg",
      split = ",",
      paramLabel = "AGGREGATE",
      description =
          "count (the default), sum:COLUMN, min:COLUMN, max:COLUMN, mean:COLUMN, distinct:COLUMN.")
  private List<String> aggregates = new ArrayList<>();

  @Mixin private SourceFlags source;

  @Option(
      names = "--allowed-lateness",
      paramLabel = "TIME",
      description = "How long a closed window still takes rows, and is written again.")
  private @Nullable String allowedLateness;

  @Option(
      names = "--mode",
      paramLabel = "MODE",
      description =
          "append: a result when its window closes (the default); update: whenever it changes; complete: all results each time.")
  private @Nullable String mode;

  @Option(
      names = "--early",
      paramLabel = "10s|100rows",
      description = "Write results of open windows this often.")
  private @Nullable String early;

  @Option(
      names = "--panes",
      paramLabel = "PANES",
      description = "accumulating: totals so far (the default); discarding: only what is new.")
  private @Nullable String panes;

  @Option(
      names = "--output",
      paramLabel = "TARGET",
      description = "A file, DIR/ for part files, jdbc:..., or kafka://HOST:PORT/TOPIC.")
  private @Nullable String output;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description =
          "table, csv or jsonl (default: by the file's name; table on a terminal; else csv).")
  private @Nullable String format;

  @Option(
      names = "--table",
      paramLabel = "NAME",
      description = "The database table (default: results).")
  private @Nullable String table;

  @Option(
      names = "--kafka-config",
      paramLabel = "FILE",
      description = "A properties file of Kafka client settings, such as TLS and SASL.")
  private @Nullable String kafkaConfig;

  @Mixin private RunFlags run;

  @Option(names = "--print-job", description = "Print the equivalent job file, and do not run.")
  private boolean printJob;

  @Spec private CommandSpec spec;

  @Override
  public Integer call() {
    Setting job = job();
    if (printJob) {
      System.out.print(JobFile.print(job));
      return ExitCode.OK;
    }
    return Errors.statusOf(
        new Job("aggregate " + source.name(), job, new Mapping("").build()).run());
  }

  private Setting job() {
    Setting options = run.options(spec);
    if (!window.equals("global") && !source.givesTimes()) {
      throw new Mistake("--window needs --time, the column that says when each row happened");
    }
    Setting aggregate =
        new Mapping("")
            .put("group_by", "--key", keys)
            .put("aggregates", "--agg", aggregates)
            .put("window", "--window", window)
            .put("zone", "--zone", source.zone())
            .put("mode", "--mode", mode)
            .put("early", "--early", early)
            .put("panes", "--panes", panes)
            .put("allowed_lateness", "--allowed-lateness", allowedLateness)
            .asStep("Aggregate");
    Setting steps = Setting.list("", List.of(source.step(kafkaConfig), aggregate, sink()));
    Mapping job =
        new Mapping("")
            .put(
                "pipeline",
                new Mapping("").put("type", "", "chain").put("transforms", steps).build());
    return (options.entries().isEmpty() ? job : job.put("options", options)).build();
  }

  private Setting sink() {
    Mapping config = new Mapping("");
    boolean database = output != null && output.startsWith("jdbc:");
    boolean kafka = output != null && output.startsWith("kafka://");
    if (table != null && !database) {
      throw new Mistake("--table needs --output jdbc:...");
    }
    if (format != null && (database || (kafka && !format.equals("jsonl")))) {
      throw new Mistake("--format is for files and standard output");
    }
    if (output == null || output.equals("-")) {
      return config.put("format", "--format", format).asStep("WriteToStdout");
    }
    if (database) {
      return config
          .put("url", Address.database(output))
          .put("table", "--table", table == null ? "results" : table)
          .asStep("WriteToJdbc");
    }
    if (kafka) {
      Address.kafka(output, config, kafkaConfig);
      return config.asStep("WriteToKafka");
    }
    if (Address.isOne(output)) {
      throw new Mistake("--output takes a file, DIR/, jdbc:... or kafka://HOST:PORT/TOPIC");
    }
    return config
        .put("path", "--output", output)
        .put("format", "--format", format)
        .asStep("WriteToFiles");
  }
}
