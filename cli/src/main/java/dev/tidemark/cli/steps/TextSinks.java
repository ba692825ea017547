package dev.tidemark.cli.steps;

import dev.tidemark.cli.expression.Types;
import dev.tidemark.cli.job.Setting;
import dev.tidemark.cli.steps.Plan.Results;
import dev.tidemark.cli.steps.Surroundings.Engine;
import dev.tidemark.cli.steps.Surroundings.Stdout;
import dev.tidemark.io.sink.OutputFormat;
import dev.tidemark.io.sink.ResultSink;
import java.time.ZoneId;
import java.util.List;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.values.PCollection.IsBounded;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.jspecify.annotations.Nullable;

/** Sinks that write files or standard output. */
final class TextSinks {
  private TextSinks() {}

  static Outputs files(Step step, @Nullable OutputFormat format) {
    Setting config = step.config().allow("path", "format", "key", "zone");
    return write(step, ResultSink.to(step.plan().writes(config.get("path"))), format);
  }

  static Outputs stdout(Step step) {
    Setting config = step.config().allow("format", "key", "zone");
    Surroundings surroundings = step.plan().surroundings();
    if (surroundings.engine() == Engine.CLUSTER) {
      throw config.mistake(
          "a cluster cannot print here; write the results to a shared directory, Kafka or a database");
    }
    if (surroundings.stdout() == Stdout.TAKEN) {
      step.input()
          .apply("Shown", MapElements.into(TypeDescriptors.rows()).via((Row row) -> row))
          .setRowSchema(step.schema());
      return Outputs.NONE;
    }
    OutputFormat usual =
        surroundings.stdout() == Stdout.TERMINAL ? OutputFormat.TABLE : OutputFormat.CSV;
    return write(step, ResultSink.stdout(), usual);
  }

  /**
   * The columns that identify a result: a sink's {@code key}, or those of an Aggregate before it.
   */
  static List<String> identity(Step step) {
    return step.config().find("key").isPresent()
        ? step.columns("key")
        : step.plan().descriptionOf(step.input()).identity();
  }

  /** The sink for a source's bad rows. */
  static ResultSink rejects(Setting path, boolean live, Plan plan) {
    return fitted(ResultSink.to(plan.writes(path)), live, plan);
  }

  /** The sink, told whether its input ends and whether the job can be resumed. */
  private static ResultSink fitted(ResultSink sink, boolean live, Plan plan) {
    Surroundings surroundings = plan.surroundings();
    ResultSink fitted = live ? sink.live() : sink;
    return surroundings.checkpoints() ? fitted.withCheckpoints(surroundings.resuming()) : fitted;
  }

  private static Outputs write(Step step, ResultSink target, @Nullable OutputFormat usual) {
    Setting config = step.config();
    Results results = step.plan().descriptionOf(step.input());
    OutputFormat format =
        config.find("format").map(name -> name.parse(OutputFormat::parse)).orElse(usual);
    if (format == OutputFormat.TEXT && step.schema().getFieldCount() != 1) {
      throw config.mistake("plain text takes one column, not " + Types.describe(step.schema()));
    }
    ResultSink sink =
        (format == null ? target : target.withFormat(format))
            .withZone(
                config.find("zone").map(zone -> zone.parse(ZoneId::of)).orElse(results.zone()))
            .sortedBy(identity(step));
    boolean stream = step.input().isBounded() == IsBounded.UNBOUNDED;
    step.input()
        .apply(
            "Write",
            fitted(
                results.latestOnly() ? sink.latestOnly() : sink,
                stream && step.plan().isLive(),
                step.plan()));
    step.plan().addSink();
    return Outputs.NONE;
  }
}
