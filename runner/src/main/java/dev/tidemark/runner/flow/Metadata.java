package dev.tidemark.runner.flow;

import io.opentelemetry.context.Context;
import org.apache.beam.sdk.values.CausedByDrain;
import org.apache.beam.sdk.values.ValueKind;
import org.apache.beam.sdk.values.WindowedValue;
import org.jspecify.annotations.Nullable;

/** The parts of a Beam element that few rows set. */
public record Metadata(
    @Nullable String recordId,
    @Nullable Long recordOffset,
    CausedByDrain drain,
    @Nullable Context tracing,
    ValueKind kind) {
  public static final Metadata NONE =
      new Metadata(null, null, CausedByDrain.NORMAL, null, ValueKind.INSERT);
  public static final Metadata DRAINED =
      new Metadata(null, null, CausedByDrain.CAUSED_BY_DRAIN, null, ValueKind.INSERT);

  public static Metadata of(WindowedValue<?> row) {
    return new Metadata(
        row.getRecordId(),
        row.getRecordOffset(),
        row.causedByDrain(),
        row.getOpenTelemetryContext(),
        row.getValueKind());
  }

  public boolean drained() {
    return drain == CausedByDrain.CAUSED_BY_DRAIN;
  }
}
