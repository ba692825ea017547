package dev.tidemark.runner.translate;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.reflect.Method;
import java.util.concurrent.TimeUnit;
import org.apache.beam.sdk.io.BoundedReadFromUnboundedSource;
import org.apache.beam.sdk.io.UnboundedSource;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.util.SerializableUtils;
import org.apache.beam.sdk.values.ValueWithRecordId;
import org.joda.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Reads one shard of an unbounded source up to its limits on rows and time. It stands in for Beam's
 * own DoFn, which looks at the time only when the source is dry and so never stops on a busy one.
 */
final class LimitedReadFn extends DoFn<Object, Object> {
  static final String REPLACES = BoundedReadFromUnboundedSource.class.getName() + "$ReadFn";

  private static final long serialVersionUID = 1;
  private static final long POLL_MILLIS = 10;

  @ProcessElement
  public void process(@Element Object shard, OutputReceiver<Object> out, PipelineOptions options)
      throws IOException, InterruptedException, ReflectiveOperationException {
    UnboundedSource<?, ?> source = (UnboundedSource<?, ?>) requireNonNull(get(shard, "getSource"));
    long rowsLeft = (Long) requireNonNull(get(shard, "getMaxNumRecords"));
    Duration time = (Duration) get(shard, "getMaxReadTime");
    long nanos = time == null ? Long.MAX_VALUE : TimeUnit.MILLISECONDS.toNanos(time.getMillis());
    if (rowsLeft <= 0 || nanos == 0) {
      return;
    }
    try (UnboundedSource.UnboundedReader<?> reader =
        SerializableUtils.clone(source).createReader(options, null)) {
      long began = System.nanoTime();
      for (boolean more = reader.start(); ; more = reader.advance()) {
        if (Thread.currentThread().isInterrupted()) {
          throw new InterruptedException("The job has ended");
        }
        if (more) {
          Object row = new ValueWithRecordId<>(reader.getCurrent(), reader.getCurrentRecordId());
          out.outputWithTimestamp(row, reader.getCurrentTimestamp());
          rowsLeft--;
        } else {
          Thread.sleep(POLL_MILLIS);
        }
        if (rowsLeft == 0 || System.nanoTime() - began > nanos) {
          break;
        }
      }
      reader.getCheckpointMark().finalizeCheckpoint();
    }
  }

  /** Beam does not make the shard's class public. */
  private static @Nullable Object get(Object shard, String getter)
      throws ReflectiveOperationException {
    Method method = shard.getClass().getDeclaredMethod(getter);
    method.setAccessible(true);
    return method.invoke(shard);
  }
}
