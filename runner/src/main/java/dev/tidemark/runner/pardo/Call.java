package dev.tidemark.runner.pardo;

import static java.util.Objects.requireNonNull;

import dev.tidemark.runner.flow.Envelope;
import dev.tidemark.runner.flow.Metadata;
import dev.tidemark.runner.flow.Receiver;
import dev.tidemark.runner.flow.Times;
import java.util.Collection;
import java.util.Locale;
import java.util.function.Function;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.PaneInfo;
import org.apache.beam.sdk.values.CausedByDrain;
import org.apache.beam.sdk.values.OutputBuilder;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TupleTag;
import org.apache.beam.sdk.values.ValueKind;
import org.apache.beam.sdk.values.WindowedValue;
import org.apache.beam.sdk.values.WindowedValues;
import org.joda.time.Duration;
import org.joda.time.Instant;
import org.joda.time.format.PeriodFormat;
import org.jspecify.annotations.Nullable;

/**
 * One call of a DoFn for a row or a timer: its arguments and its outputs. It is small and made
 * afresh for each call, which is cheaper than storing the row in an object that lives long.
 */
@SuppressWarnings("NullAway") // Beam's signatures cannot say that elements may be null.
public class Call extends BundleCall {
  final @Nullable Object value;
  protected final long timestamp;
  protected final Envelope envelope;

  public Call(FnRunner runner, @Nullable Object value, long timestamp, Envelope envelope) {
    super(runner);
    this.value = value;
    this.timestamp = timestamp;
    this.envelope = envelope;
  }

  /** Every output of the call passes here. */
  protected void emit(Receiver to, @Nullable Object output, long time, Envelope windows) {
    runner.emit(to, output, time, windows);
  }

  final void output(Object output) {
    emit(runner.mainOutput(), output, timestamp, envelope);
  }

  final void outputWithTimestamp(Object output, Instant time) {
    emit(runner.mainOutput(), output, checked(time, "output with timestamp"), envelope);
  }

  final <T> OutputBuilder<T> builder(Receiver to, T output, Function<T, Object> convert) {
    Metadata metadata = envelope.metadata();
    return WindowedValues.<T>builder()
        .setValue(output)
        .setTimestamp(Instant.ofEpochMilli(timestamp))
        .setWindows(envelope.windows())
        .setPaneInfo(envelope.pane())
        .setRecordId(metadata.recordId())
        .setRecordOffset(metadata.recordOffset())
        .setCausedByDrain(metadata.drain())
        .setOpenTelemetryContext(metadata.tracing())
        .setValueKind(metadata.kind())
        .setReceiver(row -> emit(to, convert.apply(row.getValue()), row));
  }

  final void emit(Receiver to, @Nullable Object output, WindowedValue<?> row) {
    Metadata metadata = Metadata.of(row);
    metadata = metadata.equals(Metadata.NONE) ? Metadata.NONE : metadata;
    emit(
        to, output, row.getTimestamp(), Envelope.of(row.getWindows(), row.getPaneInfo(), metadata));
  }

  final void emit(Receiver to, @Nullable Object output, Instant time, Envelope windows) {
    emit(to, output, checked(time, "output with timestamp"), windows);
  }

  /** Returns a time that the DoFn gave, if an output of this call may bear it. */
  public final long checked(Instant time, String action) {
    long millis = time.getMillis();
    boolean early = millis < timestamp && timestamp - millis > runner.skew().getMillis();
    if (early || millis > Times.END || millis < Times.START) {
      throw new IllegalArgumentException(
          String.format(
              "Cannot %s %s. Output timestamps must be no earlier than the timestamp of the"
                  + " current input or timer (%s) minus the allowed skew (%s), which"
                  + " DoFn.getAllowedTimestampSkew() sets, and no later than %s.",
              action,
              time,
              Instant.ofEpochMilli(timestamp),
              skewInWords(),
              Times.instant(Times.END)));
    }
    return millis;
  }

  private String skewInWords() {
    Duration skew = runner.skew();
    return skew.getMillis() >= Integer.MAX_VALUE
        ? skew.toString()
        : PeriodFormat.wordBased(Locale.ENGLISH).print(skew.toPeriod());
  }

  final <T> T sideInput(PCollectionView<T> view) {
    return runner.sideInputs.read(view, envelope);
  }

  @Override
  public final Object sideInput(String tag) {
    PCollectionView<?> view = runner.work.sideInputs().get(tag);
    return sideInput(requireNonNull(view, () -> "The ParDo has no side input named " + tag));
  }

  @Override
  public final Object element(DoFn<Object, Object> fn) {
    return value;
  }

  @Override
  @SuppressWarnings("unchecked")
  public final Object schemaElement(int index) {
    return ((SerializableFunction<Object, ?>) runner.work.converters().get(index)).apply(value);
  }

  @Override
  public final Instant timestamp(DoFn<Object, Object> fn) {
    return Instant.ofEpochMilli(timestamp);
  }

  @Override
  public final BoundedWindow window() {
    return envelope.window();
  }

  @Override
  public final PaneInfo paneInfo(DoFn<Object, Object> fn) {
    return envelope.pane();
  }

  @Override
  public final String currentRecordId(DoFn<Object, Object> fn) {
    return envelope.metadata().recordId();
  }

  @Override
  public final Long currentRecordOffset(DoFn<Object, Object> fn) {
    return envelope.metadata().recordOffset();
  }

  @Override
  public final CausedByDrain causedByDrain(DoFn<Object, Object> fn) {
    return envelope.metadata().drain();
  }

  @Override
  public final ValueKind valueKind(DoFn<Object, Object> fn) {
    return envelope.metadata().kind();
  }

  @Override
  public DoFn.OutputReceiver<Object> outputReceiver(DoFn<Object, Object> fn) {
    return new MainOutput(this);
  }

  @Override
  public final DoFn.OutputReceiver<Row> outputRowReceiver(DoFn<Object, Object> fn) {
    return new TaggedOutputs(this).getRowReceiver(runner.step.output().tag());
  }

  @Override
  public final DoFn.MultiOutputReceiver taggedOutputReceiver(DoFn<Object, Object> fn) {
    return new TaggedOutputs(this);
  }

  @Override
  public final DoFn<Object, Object>.ProcessContext processContext(DoFn<Object, Object> fn) {
    return new Contexts.ForElement(fn, this);
  }

  @Override
  public final DoFn<Object, Object>.OnTimerContext onTimerContext(DoFn<Object, Object> fn) {
    return new Contexts.ForTimer(fn, this);
  }

  @Override
  public final DoFn<Object, Object>.OnWindowExpirationContext onWindowExpirationContext(
      DoFn<Object, Object> fn) {
    return new Contexts.ForExpiry(fn, this);
  }

  final void outputTo(TupleTag<?> tag, @Nullable Object output) {
    emit(runner.output(tag), output, timestamp, envelope);
  }

  final void outputTo(TupleTag<?> tag, @Nullable Object output, Instant time) {
    emit(runner.output(tag), output, time, envelope);
  }

  final void outputTo(
      TupleTag<?> tag,
      @Nullable Object output,
      Instant time,
      Collection<? extends BoundedWindow> windows,
      PaneInfo pane) {
    // Such a row was kept from an earlier call, so this call's time sets no limit on its own.
    long millis =
        time.getMillis() < timestamp
            ? Math.max(Times.START, time.getMillis())
            : checked(time, "output with timestamp");
    emit(runner.output(tag), output, millis, Envelope.of(windows, pane, envelope.metadata()));
  }

  final void outputRow(TupleTag<?> tag, WindowedValue<?> row) {
    emit(runner.output(tag), row.getValue(), row);
  }

  final TupleTag<?> mainTag() {
    return runner.step.output().tag();
  }
}
