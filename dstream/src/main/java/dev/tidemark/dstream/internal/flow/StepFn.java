package dev.tidemark.dstream.internal.flow;

import org.apache.beam.sdk.transforms.DoFn;

/** Runs a {@link Step}. */
@SuppressWarnings("NullAway.Init") // Beam calls setUp and process before the fields are read.
final class StepFn<A, B> extends DoFn<A, B> {
  private static final long serialVersionUID = 1;

  private final Step<A, B> step;
  private transient Step.Sink<A> sink;
  private transient OutputReceiver<B> receiver;

  StepFn(Step<A, B> step) {
    this.step = step;
  }

  @Setup
  public void setUp() {
    sink = step.into(row -> receiver.output(row));
  }

  @ProcessElement
  public void process(@Element A row, OutputReceiver<B> out) throws Exception {
    receiver = out;
    sink.accept(row);
  }
}
