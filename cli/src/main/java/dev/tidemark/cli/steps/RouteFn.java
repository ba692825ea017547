package dev.tidemark.cli.steps;

import dev.tidemark.cli.job.JobFailure;
import dev.tidemark.cli.job.Setting;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.transforms.providers.ErrorHandling;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TupleTag;
import org.apache.beam.sdk.values.TupleTagList;
import org.joda.time.Duration;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Applies a step's expressions to each row and sends the result to one of the step's outputs, or
 * the row to its error output. Only the expressions are guarded, never the steps that follow.
 */
final class RouteFn extends DoFn<Row, Row> {
  /**
   * Where a row goes.
   *
   * @param output an index into the step's outputs
   * @param time its new event time, if it gets one
   */
  record Route(int output, Row row, @Nullable Instant time) {}

  /** Decides the route of a row, or null to leave it out. */
  interface Router extends Serializable {
    @Nullable Route route(Row row);
  }

  private final Router router;
  private final List<TupleTag<Row>> tags;
  private final @Nullable Schema errorSchema;

  private RouteFn(Router router, List<TupleTag<Row>> tags, @Nullable Schema errorSchema) {
    this.router = router;
    this.tags = tags;
    this.errorSchema = errorSchema;
  }

  /** The name of the output that takes failed rows, if a config asks for one. */
  static Optional<Setting> errorOutput(Setting config) {
    return config.find("error_handling").map(handling -> handling.allow("output").get("output"));
  }

  /** Routes rows to outputs that all have one schema. */
  static Outputs apply(
      Setting config, PCollection<Row> input, List<String> outputs, Schema schema, Router router) {
    Optional<Setting> errors = errorOutput(config);
    Map<String, Schema> schemas = new LinkedHashMap<>();
    outputs.forEach(name -> schemas.put(name, schema));
    Schema errorSchema = errors.isPresent() ? ErrorHandling.errorSchema(input.getSchema()) : null;
    if (errorSchema != null && schemas.put(errors.orElseThrow().text(), errorSchema) != null) {
      throw errors.orElseThrow().mistake("the error output needs a name of its own");
    }
    List<TupleTag<Row>> tags =
        schemas.keySet().stream().map(name -> new TupleTag<Row>(name)).toList();
    PCollectionTuple routed =
        input.apply(
            "Rows",
            ParDo.of(new RouteFn(router, tags, errorSchema))
                .withOutputTags(
                    tags.get(0), TupleTagList.of(new ArrayList<>(tags.subList(1, tags.size())))));
    Map<String, PCollection<Row>> named = new LinkedHashMap<>();
    schemas.forEach(
        (name, columns) -> named.put(name, routed.<Row>get(name).setRowSchema(columns)));
    return new Outputs(named);
  }

  @ProcessElement
  public void process(ProcessContext context) {
    Route route;
    try {
      route = router.route(context.element());
    } catch (JobFailure failure) {
      if (errorSchema == null) {
        throw failure;
      }
      context.output(
          tags.get(tags.size() - 1),
          Row.withSchema(errorSchema)
              .addValues(context.element(), String.valueOf(failure.getCause()))
              .build());
      return;
    }
    if (route != null) {
      Instant time = route.time();
      if (time == null) {
        context.output(tags.get(route.output()), route.row());
      } else {
        context.outputWithTimestamp(tags.get(route.output()), route.row(), time);
      }
    }
  }

  @Override
  @SuppressWarnings("deprecation") // Beam has no other way to give a row an earlier time.
  public Duration getAllowedTimestampSkew() {
    return Duration.millis(Long.MAX_VALUE);
  }
}
