package dev.tidemark.cli.steps;

import dev.tidemark.cli.expression.Types;
import dev.tidemark.cli.job.JobFailure;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/**
 * Holds a user's DoFn to the columns that the job file declares for it. Later steps find columns by
 * position, so they would take any other row's values for those of the declared columns.
 */
final class DeclaredRows extends DoFn<Row, Row> {
  private final String columns;
  private final String place;
  private final String declaration;
  private transient @Nullable Schema lastSeen;

  private DeclaredRows(String columns, String place, String declaration) {
    this.columns = columns;
    this.place = place;
    this.declaration = declaration;
  }

  /** Checks one output; {@code declaration} names the key that gives its schema. */
  static PCollection<Row> check(
      String output, PCollection<Row> rows, Schema schema, String place, String declaration) {
    return rows.setRowSchema(schema)
        .apply(
            "Columns of " + output,
            ParDo.of(new DeclaredRows(Types.describe(schema), place, declaration)))
        .setRowSchema(schema);
  }

  @ProcessElement
  @SuppressWarnings("ReferenceEquality") // Most DoFns give all their rows one Schema object.
  public void process(ProcessContext context) {
    Schema schema = context.element().getSchema();
    if (schema != lastSeen && !Types.describe(schema).equals(columns)) {
      throw new JobFailure(
          "%s: the DoFn gave a row of {%s}, but its %s is {%s}"
              .formatted(place, Types.describe(schema), declaration, columns),
          null);
    }
    lastSeen = schema;
    context.output(context.element());
  }
}
