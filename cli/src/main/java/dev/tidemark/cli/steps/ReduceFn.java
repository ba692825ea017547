package dev.tidemark.cli.steps;

import static java.util.Objects.requireNonNull;

import dev.tidemark.cli.expression.Expression;
import dev.tidemark.cli.job.JobFailure;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.CoderRegistry;
import org.apache.beam.sdk.coders.DelegateCoder;
import org.apache.beam.sdk.coders.RowCoder;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.Combine.CombineFn;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/** Reduces rows to one row, with a {@link Reducer} for each of its columns. */
final class ReduceFn extends CombineFn<Row, ReduceFn.Totals, Row> {
  /**
   * One result column.
   *
   * @param written its definition in the job, which a checkpoint must agree with
   */
  record Column(String name, Reducer reducer, Expression value, String written)
      implements Serializable {}

  /** For each column, what its reducer keeps and how many rows that stands for. */
  static final class Totals {
    final @Nullable Object[] kept;
    final long[] rows;

    Totals(int columns) {
      kept = new Object[columns];
      rows = new long[columns];
    }
  }

  private final List<Column> columns;
  private final Schema results;
  private final Schema stored;

  ReduceFn(List<Column> columns) {
    this.columns = List.copyOf(columns);
    Schema.Builder results = Schema.builder();
    Schema.Builder stored = Schema.builder();
    for (Column column : columns) {
      results.addField(column.name(), column.reducer().resultType(column.value().type()));
      stored.addNullableField("kept " + column.name(), column.value().type());
      stored.addInt64Field("rows " + column.name());
    }
    this.results = results.build();
    this.stored = stored.build();
  }

  Schema resultSchema() {
    return results;
  }

  @Override
  public Totals createAccumulator() {
    return new Totals(columns.size());
  }

  @Override
  public Totals addInput(Totals totals, Row row) {
    for (int i = 0; i < columns.size(); i++) {
      add(totals, i, columns.get(i).value().apply(row), 1);
    }
    return totals;
  }

  @Override
  public Totals mergeAccumulators(Iterable<Totals> parts) {
    Totals all = null;
    for (Totals part : parts) {
      for (int i = 0; all != null && i < columns.size(); i++) {
        add(all, i, part.kept[i], part.rows[i]);
      }
      all = all == null ? part : all;
    }
    return all == null ? createAccumulator() : all;
  }

  @Override
  public Row extractOutput(Totals totals) {
    List<@Nullable Object> values = new ArrayList<>(columns.size());
    for (int i = 0; i < columns.size(); i++) {
      values.add(columns.get(i).reducer().result(totals.kept[i], totals.rows[i]));
    }
    return Row.withSchema(results).attachValues(values);
  }

  @Override
  public Coder<Totals> getAccumulatorCoder(CoderRegistry registry, Coder<Row> input) {
    return DelegateCoder.of(RowCoder.of(stored), new Store(stored), new Restore());
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    builder.add(
        DisplayData.item("fingerprint", columns.stream().map(Column::written).toList().toString()));
  }

  private void add(Totals totals, int column, @Nullable Object value, long rows) {
    if (value != null) {
      Column result = columns.get(column);
      try {
        totals.kept[column] = result.reducer().add(totals.kept[column], value);
      } catch (ArithmeticException e) {
        throw new JobFailure(
            "%s: the sum '%s' is too large for a long"
                .formatted(result.value().place(), result.name()),
            e);
      }
      totals.rows[column] += rows;
    }
  }

  private record Store(Schema schema) implements DelegateCoder.CodingFunction<Totals, Row> {
    @Override
    public Row apply(Totals totals) {
      List<@Nullable Object> values = new ArrayList<>();
      for (int i = 0; i < totals.rows.length; i++) {
        values.addAll(Arrays.asList(totals.kept[i], totals.rows[i]));
      }
      return Row.withSchema(schema).attachValues(values);
    }
  }

  private record Restore() implements DelegateCoder.CodingFunction<Row, Totals> {
    @Override
    public Totals apply(Row row) {
      Totals totals = new Totals(row.getFieldCount() / 2);
      for (int i = 0; i < totals.rows.length; i++) {
        Object kept = row.getValue(2 * i);
        totals.kept[i] = kept instanceof List<?> list ? new ArrayList<>(list) : kept;
        totals.rows[i] = requireNonNull(row.getInt64(2 * i + 1));
      }
      return totals;
    }
  }
}
