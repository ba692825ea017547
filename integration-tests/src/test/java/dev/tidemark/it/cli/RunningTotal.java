package dev.tidemark.it.cli;

import java.util.Objects;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.state.StateSpec;
import org.apache.beam.sdk.state.StateSpecs;
import org.apache.beam.sdk.state.ValueState;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TupleTag;

/** A user's DoFn, to be put in a jar: sums each key's amounts, and sets large ones aside. */
final class RunningTotal extends DoFn<KV<String, Row>, Row> {
  private static final TupleTag<Row> LARGE = new TupleTag<>("large");

  @StateId("total")
  final StateSpec<ValueState<Long>> totalSpec = StateSpecs.value();

  private final long limit;
  private final Schema totals;

  RunningTotal(long limit, Schema totals) {
    this.limit = limit;
    this.totals = totals;
  }

  @ProcessElement
  public void process(ProcessContext context, @StateId("total") ValueState<Long> total) {
    Row row = context.element().getValue();
    long amount = row.getInt64("amount");
    if (amount > limit) {
      context.output(LARGE, row);
    } else {
      total.write(Objects.requireNonNullElse(total.read(), 0L) + amount);
      context.output(
          Row.withSchema(totals).addValues(context.element().getKey(), total.read()).build());
    }
  }
}
