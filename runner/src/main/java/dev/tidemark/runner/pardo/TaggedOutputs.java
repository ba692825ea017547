package dev.tidemark.runner.pardo;

import dev.tidemark.runner.flow.Receiver;
import java.util.function.Function;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.values.OutputBuilder;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TupleTag;
import org.joda.time.Instant;

/** The outputs of a call by tag. */
record TaggedOutputs(Call call) implements DoFn.MultiOutputReceiver {
  @Override
  public <T> DoFn.OutputReceiver<T> get(TupleTag<T> tag) {
    return new Output<>(call, call.runner.output(tag), value -> value);
  }

  @Override
  public <T> DoFn.OutputReceiver<Row> getRowReceiver(TupleTag<T> tag) {
    return new Output<>(call, call.runner.output(tag), call.runner.fromRow(tag)::apply);
  }

  private record Output<T>(Call call, Receiver to, Function<T, Object> convert)
      implements DoFn.OutputReceiver<T> {
    @Override
    public OutputBuilder<T> builder(T value) {
      return call.builder(to, value, convert);
    }

    @Override
    public void output(T value) {
      call.emit(to, convert.apply(value), call.timestamp, call.envelope);
    }

    @Override
    public void outputWithTimestamp(T value, Instant timestamp) {
      call.emit(to, convert.apply(value), timestamp, call.envelope);
    }
  }
}
