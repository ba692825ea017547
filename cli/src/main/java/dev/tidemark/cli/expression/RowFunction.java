package dev.tidemark.cli.expression;

import java.io.Serializable;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/** Computes a value from a row. The classes compiled from Java expressions implement it. */
public interface RowFunction extends Serializable {
  @Nullable Object apply(Row row) throws Exception;
}
