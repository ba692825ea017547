package dev.tidemark.cli.steps;

import dev.tidemark.cli.expression.Types;
import dev.tidemark.cli.job.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.Field;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.Row;

/** Merges inputs that have the same columns, in any order. */
final class FlattenStep {
  private FlattenStep() {}

  static PCollection<Row> expand(Step step) {
    return flatten("Inputs", step.config().allow(), List.copyOf(step.inputs().values()));
  }

  static PCollection<Row> flatten(String name, Setting place, List<PCollection<Row>> inputs) {
    if (inputs.size() == 1) {
      return inputs.get(0);
    }
    Schema schema =
        inputs.stream()
            .map(PCollection::getSchema)
            .reduce((a, b) -> common(place, a, b))
            .orElseThrow();
    List<PCollection<Row>> alike = new ArrayList<>();
    for (PCollection<Row> input : inputs) {
      alike.add(Projection.conform(name + " " + alike.size(), input, schema));
    }
    try {
      return PCollectionList.of(alike).apply(name, Flatten.pCollections()).setRowSchema(schema);
    } catch (IllegalStateException e) {
      throw place.mistake("cannot merge these inputs: " + e.getMessage());
    }
  }

  private static Schema common(Setting place, Schema a, Schema b) {
    if (Set.copyOf(a.getFieldNames()).equals(Set.copyOf(b.getFieldNames()))) {
      List<Field> fields = new ArrayList<>();
      for (Field field : a.getFields()) {
        FieldType type = Types.common(field.getType(), b.getField(field.getName()).getType());
        if (type != null) {
          fields.add(field.withType(type));
        }
      }
      if (fields.size() == a.getFieldCount()) {
        return new Schema(fields);
      }
    }
    throw place.mistake(
        "cannot merge rows of {%s} with rows of {%s}"
            .formatted(Types.describe(a), Types.describe(b)));
  }
}
