package dev.tidemark.runner.pardo;

import java.util.Collection;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.state.TimeDomain;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.PaneInfo;
import org.apache.beam.sdk.values.CausedByDrain;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.TupleTag;
import org.apache.beam.sdk.values.ValueKind;
import org.apache.beam.sdk.values.WindowedValue;
import org.joda.time.Instant;

/**
 * Beam's three context classes, each a view of a {@link Call}. They share no class that could be
 * extended, so each has to pass on the same output methods.
 */
@SuppressWarnings("NullAway") // Beam's signatures cannot say that elements may be null.
final class Contexts {
  private Contexts() {}

  static final class ForElement extends DoFn<Object, Object>.ProcessContext {
    private final Call call;

    ForElement(DoFn<Object, Object> fn, Call call) {
      fn.super();
      this.call = call;
    }

    @Override
    public Object element() {
      return call.value;
    }

    @Override
    public Instant timestamp() {
      return Instant.ofEpochMilli(call.timestamp);
    }

    @Override
    public PaneInfo pane() {
      return call.envelope.pane();
    }

    @Override
    public String currentRecordId() {
      return call.envelope.metadata().recordId();
    }

    @Override
    public Long currentRecordOffset() {
      return call.envelope.metadata().recordOffset();
    }

    @Override
    public CausedByDrain causedByDrain() {
      return call.envelope.metadata().drain();
    }

    @Override
    public ValueKind valueKind() {
      return call.envelope.metadata().kind();
    }

    @Override
    public PipelineOptions getPipelineOptions() {
      return call.pipelineOptions();
    }

    @Override
    public <T> T sideInput(PCollectionView<T> view) {
      return call.sideInput(view);
    }

    @Override
    public void output(Object value) {
      call.output(value);
    }

    @Override
    public <T> void output(TupleTag<T> tag, T value) {
      call.outputTo(tag, value);
    }

    @Override
    public void outputWithTimestamp(Object value, Instant time) {
      call.outputWithTimestamp(value, time);
    }

    @Override
    public <T> void outputWithTimestamp(TupleTag<T> tag, T value, Instant time) {
      call.outputTo(tag, value, time);
    }

    @Override
    public void outputWindowedValue(
        Object value, Instant time, Collection<? extends BoundedWindow> windows, PaneInfo pane) {
      call.outputTo(call.mainTag(), value, time, windows, pane);
    }

    @Override
    public <T> void outputWindowedValue(
        TupleTag<T> tag,
        T value,
        Instant time,
        Collection<? extends BoundedWindow> windows,
        PaneInfo pane) {
      call.outputTo(tag, value, time, windows, pane);
    }

    @Override
    public void outputWindowedValue(WindowedValue<Object> row) {
      call.outputRow(call.mainTag(), row);
    }

    @Override
    public <T> void outputWindowedValue(TupleTag<T> tag, WindowedValue<T> row) {
      call.outputRow(tag, row);
    }
  }

  static final class ForTimer extends DoFn<Object, Object>.OnTimerContext {
    private final Call call;

    ForTimer(DoFn<Object, Object> fn, Call call) {
      fn.super();
      this.call = call;
    }

    @Override
    public Instant timestamp() {
      return Instant.ofEpochMilli(call.timestamp);
    }

    @Override
    public BoundedWindow window() {
      return call.window();
    }

    @Override
    public CausedByDrain causedByDrain() {
      return call.envelope.metadata().drain();
    }

    @Override
    public Instant fireTimestamp() {
      return call.fireTimestamp(call.runner.fn());
    }

    @Override
    public TimeDomain timeDomain() {
      return call.timeDomain(call.runner.fn());
    }

    @Override
    public PipelineOptions getPipelineOptions() {
      return call.pipelineOptions();
    }

    @Override
    public <T> T sideInput(PCollectionView<T> view) {
      return call.sideInput(view);
    }

    @Override
    public void output(Object value) {
      call.output(value);
    }

    @Override
    public <T> void output(TupleTag<T> tag, T value) {
      call.outputTo(tag, value);
    }

    @Override
    public void outputWithTimestamp(Object value, Instant time) {
      call.outputWithTimestamp(value, time);
    }

    @Override
    public <T> void outputWithTimestamp(TupleTag<T> tag, T value, Instant time) {
      call.outputTo(tag, value, time);
    }

    @Override
    public void outputWindowedValue(
        Object value, Instant time, Collection<? extends BoundedWindow> windows, PaneInfo pane) {
      call.outputTo(call.mainTag(), value, time, windows, pane);
    }

    @Override
    public <T> void outputWindowedValue(
        TupleTag<T> tag,
        T value,
        Instant time,
        Collection<? extends BoundedWindow> windows,
        PaneInfo pane) {
      call.outputTo(tag, value, time, windows, pane);
    }

    @Override
    public void outputWindowedValue(WindowedValue<Object> row) {
      call.outputRow(call.mainTag(), row);
    }

    @Override
    public <T> void outputWindowedValue(TupleTag<T> tag, WindowedValue<T> row) {
      call.outputRow(tag, row);
    }
  }

  static final class ForExpiry extends DoFn<Object, Object>.OnWindowExpirationContext {
    private final Call call;

    ForExpiry(DoFn<Object, Object> fn, Call call) {
      fn.super();
      this.call = call;
    }

    @Override
    public BoundedWindow window() {
      return call.window();
    }

    @Override
    public PipelineOptions getPipelineOptions() {
      return call.pipelineOptions();
    }

    @Override
    public <T> T sideInput(PCollectionView<T> view) {
      return call.sideInput(view);
    }

    @Override
    public void output(Object value) {
      call.output(value);
    }

    @Override
    public <T> void output(TupleTag<T> tag, T value) {
      call.outputTo(tag, value);
    }

    @Override
    public void outputWithTimestamp(Object value, Instant time) {
      call.outputWithTimestamp(value, time);
    }

    @Override
    public <T> void outputWithTimestamp(TupleTag<T> tag, T value, Instant time) {
      call.outputTo(tag, value, time);
    }

    @Override
    public void outputWindowedValue(
        Object value, Instant time, Collection<? extends BoundedWindow> windows, PaneInfo pane) {
      call.outputTo(call.mainTag(), value, time, windows, pane);
    }

    @Override
    public <T> void outputWindowedValue(
        TupleTag<T> tag,
        T value,
        Instant time,
        Collection<? extends BoundedWindow> windows,
        PaneInfo pane) {
      call.outputTo(tag, value, time, windows, pane);
    }

    @Override
    public void outputWindowedValue(WindowedValue<Object> row) {
      call.outputRow(call.mainTag(), row);
    }

    @Override
    public <T> void outputWindowedValue(TupleTag<T> tag, WindowedValue<T> row) {
      call.outputRow(tag, row);
    }
  }
}
