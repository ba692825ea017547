package dev.tidemark.cli.steps;

import dev.tidemark.cli.expression.Expression;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.jspecify.annotations.Nullable;

/** Makes a new row from a row, with an expression for each column. */
final class Projection implements Serializable {
  private final Schema schema;
  private final List<Expression> columns;

  Projection(Map<String, Expression> columns) {
    Schema.Builder fields = Schema.builder();
    columns.forEach((name, column) -> fields.addField(name, column.type()));
    this.schema = fields.build();
    this.columns = List.copyOf(columns.values());
  }

  /** The rows with the columns of a schema, in its order and converted to its types. */
  static PCollection<Row> conform(String name, PCollection<Row> rows, Schema target) {
    if (rows.getSchema().equals(target)) {
      return rows;
    }
    Map<String, Expression> columns = new LinkedHashMap<>();
    for (Schema.Field field : target.getFields()) {
      columns.put(
          field.getName(),
          Expression.column(name, rows.getSchema(), field.getName()).as(field.getType()));
    }
    return new Projection(columns).applyTo(name, rows);
  }

  PCollection<Row> applyTo(String name, PCollection<Row> rows) {
    return rows.apply(name, MapElements.into(TypeDescriptors.rows()).via(this::apply))
        .setRowSchema(schema);
  }

  Schema schema() {
    return schema;
  }

  Row apply(Row row) {
    List<@Nullable Object> values = new ArrayList<>(columns.size());
    for (Expression column : columns) {
      values.add(column.apply(row));
    }
    return Row.withSchema(schema).attachValues(values);
  }
}
