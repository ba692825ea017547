package dev.tidemark.cli.steps;

import static java.util.Objects.requireNonNull;

import dev.tidemark.cli.expression.Expression;
import dev.tidemark.cli.expression.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.ListCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.transforms.join.CoGbkResult;
import org.apache.beam.sdk.transforms.join.CoGroupByKey;
import org.apache.beam.sdk.transforms.join.KeyedPCollectionTuple;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TupleTag;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.jspecify.annotations.Nullable;

/** Joins one more input to the rows joined so far, as a last column that holds its row. */
final class PairJoin extends DoFn<KV<List<String>, CoGbkResult>, Row> {
  /**
   * One side of the join.
   *
   * @param outer whether its rows are kept when nothing matches them
   */
  record Side(PCollection<Row> rows, List<Expression> key, boolean outer) {}

  private static final TupleTag<Row> LEFT = new TupleTag<>("left");
  private static final TupleTag<Row> RIGHT = new TupleTag<>("right");

  private final Schema schema;
  private final boolean leftOuter;
  private final boolean rightOuter;

  private PairJoin(Schema schema, boolean leftOuter, boolean rightOuter) {
    this.schema = schema;
    this.leftOuter = leftOuter;
    this.rightOuter = rightOuter;
  }

  static PCollection<Row> join(String name, Side left, Side right) {
    Schema schema =
        Schema.builder()
            .addFields(left.rows().getSchema().getFields())
            .addNullableField(name, FieldType.row(right.rows().getSchema()))
            .build();
    return KeyedPCollectionTuple.of(LEFT, keyed(name + " left keys", left))
        .and(RIGHT, keyed(name + " right keys", right))
        .apply(name + " groups", CoGroupByKey.create())
        .apply(name + " pairs", ParDo.of(new PairJoin(schema, left.outer(), right.outer())))
        .setRowSchema(schema);
  }

  @ProcessElement
  public void process(@Element KV<List<String>, CoGbkResult> group, OutputReceiver<Row> out) {
    Iterable<Row> lefts = group.getValue().getAll(LEFT);
    Iterable<Row> rights = group.getValue().getAll(RIGHT);
    // As in SQL, a key with an empty part matches nothing.
    if (!group.getKey().isEmpty() && lefts.iterator().hasNext() && rights.iterator().hasNext()) {
      lefts.forEach(left -> rights.forEach(right -> out.output(pair(left, right))));
      return;
    }
    if (leftOuter) {
      lefts.forEach(left -> out.output(pair(left, null)));
    }
    if (rightOuter) {
      rights.forEach(right -> out.output(pair(null, right)));
    }
  }

  private Row pair(@Nullable Row left, @Nullable Row right) {
    List<@Nullable Object> values =
        new ArrayList<>(
            left == null
                ? Collections.nCopies(schema.getFieldCount() - 1, null)
                : left.getValues());
    values.add(right);
    return Row.withSchema(schema).attachValues(values);
  }

  private static PCollection<KV<List<String>, Row>> keyed(String name, Side side) {
    List<Expression> key = side.key();
    return side.rows()
        .apply(
            name,
            WithKeys.of((Row row) -> keyOf(row, key))
                .withKeyType(TypeDescriptors.lists(TypeDescriptors.strings())))
        .setCoder(KvCoder.of(ListCoder.of(StringUtf8Coder.of()), side.rows().getCoder()));
  }

  /** Text that is the same for equal values of different types, or no text if a part is empty. */
  private static List<String> keyOf(Row row, List<Expression> key) {
    List<String> parts = new ArrayList<>(key.size());
    for (Expression column : key) {
      Object value = column.apply(row);
      if (value == null) {
        return List.of();
      } else if (value instanceof byte[] bytes) {
        parts.add(Arrays.toString(bytes));
      } else {
        boolean finite = value instanceof Number number && Double.isFinite(number.doubleValue());
        parts.add(
            Values.text(requireNonNull(Values.canonical(finite ? Values.decimal(value) : value))));
      }
    }
    return parts;
  }
}
