package dev.tidemark.io.aggregate;

import dev.tidemark.io.InputException;
import dev.tidemark.io.parse.Column;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.StringJoiner;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.CoderRegistry;
import org.apache.beam.sdk.coders.CustomCoder;
import org.apache.beam.sdk.coders.RowCoder;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.schemas.Schema.TypeName;
import org.apache.beam.sdk.schemas.SchemaCoder;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/** Computes a list of aggregates over rows, into one row. */
final class AggregateFn extends Combine.CombineFn<Row, Accumulator[], Row> {
  private static final long serialVersionUID = 1;

  private final List<Aggregate> aggregates;

  /** For each aggregate, its column in the input; -1 for a count of rows. */
  private final int[] columns;

  private final List<FieldType> types = new ArrayList<>();
  private final Schema results;

  AggregateFn(List<Aggregate> aggregates, Schema input) {
    this.aggregates = aggregates;
    this.columns = new int[aggregates.size()];
    Schema.Builder fields = Schema.builder();
    for (int i = 0; i < columns.length; i++) {
      Aggregate aggregate = aggregates.get(i);
      columns[i] = aggregate.column() == null ? -1 : Aggregation.indexOf(input, aggregate.column());
      FieldType type =
          columns[i] < 0
              ? FieldType.INT64
              : input.getField(columns[i]).getType().withNullable(false);
      types.add(type);
      fields.addField(aggregate.name(), resultType(aggregate, type));
    }
    this.results = fields.build();
  }

  private static FieldType resultType(Aggregate aggregate, FieldType input) {
    TypeName type = input.getTypeName();
    boolean fits =
        aggregate.need() == Column.Need.NUMBER
            ? type.isNumericType()
            : aggregate.kind() == Aggregate.Kind.COUNT
                || (type.isPrimitiveType() && type != TypeName.BYTES);
    if (!fits) {
      throw new InputException(
          "cannot compute "
              + aggregate.name()
              + ": column "
              + aggregate.column()
              + " holds "
              + type
              + " values");
    }
    return switch (aggregate.kind()) {
      case COUNT, DISTINCT -> FieldType.INT64;
      case SUM, MEAN -> FieldType.DECIMAL.withNullable(true);
      case MIN, MAX -> input.withNullable(true);
    };
  }

  Schema results() {
    return results;
  }

  @Override
  public Accumulator[] createAccumulator() {
    Accumulator[] state = new Accumulator[columns.length];
    for (int i = 0; i < state.length; i++) {
      state[i] = Accumulator.create(aggregates.get(i).kind());
    }
    return state;
  }

  @Override
  public Accumulator[] addInput(Accumulator[] state, Row row) {
    for (int i = 0; i < state.length; i++) {
      Object value = columns[i] < 0 ? row : row.getValue(columns[i]);
      if (value != null && !(value instanceof String text && text.isEmpty())) {
        state[i].add(value);
      }
    }
    return state;
  }

  @Override
  public Accumulator[] mergeAccumulators(Iterable<Accumulator[]> states) {
    Iterator<Accumulator[]> each = states.iterator();
    Accumulator[] merged = each.hasNext() ? each.next() : createAccumulator();
    while (each.hasNext()) {
      Accumulator[] other = each.next();
      for (int i = 0; i < merged.length; i++) {
        merged[i].merge(other[i]);
      }
    }
    return merged;
  }

  @Override
  public Row extractOutput(Accumulator[] state) {
    List<@Nullable Object> values = new ArrayList<>(state.length);
    for (Accumulator accumulator : state) {
      values.add(accumulator.result());
    }
    return Row.withSchema(results).attachValues(values);
  }

  @Override
  public Coder<Accumulator[]> getAccumulatorCoder(CoderRegistry registry, Coder<Row> input) {
    return new StateCoder(this);
  }

  @Override
  public Coder<Row> getDefaultOutputCoder(CoderRegistry registry, Coder<Row> input) {
    return RowCoder.of(results);
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    StringJoiner all = new StringJoiner(", ");
    for (int i = 0; i < columns.length; i++) {
      Aggregate aggregate = aggregates.get(i);
      all.add(
          aggregate.kind()
              + (columns[i] < 0
                  ? ""
                  : " of " + types.get(i).getTypeName() + " " + aggregate.column()));
    }
    builder.add(DisplayData.item("fingerprint", all.toString()));
  }

  private static final class StateCoder extends CustomCoder<Accumulator[]> {
    private static final long serialVersionUID = 1;

    private final AggregateFn fn;
    private final List<Coder<Object>> values;

    StateCoder(AggregateFn fn) {
      this.fn = fn;
      this.values = fn.types.stream().map(SchemaCoder::<Object>coderForFieldType).toList();
    }

    @Override
    public void encode(Accumulator[] state, OutputStream out) throws IOException {
      for (int i = 0; i < state.length; i++) {
        state[i].write(out, values.get(i));
      }
    }

    @Override
    public Accumulator[] decode(InputStream in) throws IOException {
      Accumulator[] state = fn.createAccumulator();
      for (int i = 0; i < state.length; i++) {
        state[i].read(in, values.get(i));
      }
      return state;
    }
  }
}
