package dev.tidemark.runner.flow;

import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.CoderException;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.util.CoderUtils;
import org.jspecify.annotations.Nullable;

/**
 * Merges accumulators that are still needed afterwards. Beam lets a CombineFn change only the first
 * accumulator that it is given, but it once allowed any, and such functions are still about. So the
 * first merges, and one now and then, work on copies and look at what became of them. A function
 * that is caught gets copies from then on. One thread uses it at a time.
 */
public final class SharedMerger {
  private static final int PROBATION = 128;
  private static final int BETWEEN_CHECKS = 8192;

  private final Combine.CombineFn<Object, Object, Object> fn;
  private final Coder<Object> coder;
  private int probation = PROBATION;
  private long untilCheck;
  private boolean caught;

  public SharedMerger(Combine.CombineFn<Object, Object, Object> fn, Coder<Object> coder) {
    this.fn = fn;
    this.coder = coder;
  }

  /** The first accumulator may be changed and returned. The others stay as they are. */
  public @Nullable Object merge(@Nullable Object... accumulators) {
    if (--untilCheck >= 0) {
      return fn.mergeAccumulators(Arrays.asList(accumulators));
    }
    try {
      return mergeCopies(accumulators);
    } catch (CoderException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  private @Nullable Object mergeCopies(@Nullable Object[] accumulators) throws CoderException {
    List<byte[]> before = new ArrayList<>();
    for (int i = 1; i < accumulators.length; i++) {
      accumulators[i] = CoderUtils.clone(coder, accumulators[i]);
      if (!caught) {
        before.add(CoderUtils.encodeToByteArray(coder, accumulators[i]));
      }
    }
    Object merged = fn.mergeAccumulators(Arrays.asList(accumulators.clone()));
    for (int i = 1; i < accumulators.length && !caught; i++) {
      caught =
          (merged == accumulators[i] && !isImmutable(merged))
              || !Arrays.equals(
                  before.get(i - 1), CoderUtils.encodeToByteArray(coder, accumulators[i]));
    }
    for (int i = 0; i < before.size() && !caught; i++) {
      caught = sharesParts(before.get(i));
    }
    probation = Math.max(0, probation - 1);
    untilCheck = caught || probation > 0 ? 0 : BETWEEN_CHECKS;
    return merged;
  }

  /** Whether a merged accumulator keeps parts of another, which the next merge then changes. */
  private boolean sharesParts(byte[] accumulator) throws CoderException {
    Object other = CoderUtils.decodeFromByteArray(coder, accumulator);
    byte[] before = CoderUtils.encodeToByteArray(coder, other);
    Object merged = fn.mergeAccumulators(Arrays.asList(fn.createAccumulator(), other));
    fn.mergeAccumulators(Arrays.asList(merged, CoderUtils.decodeFromByteArray(coder, accumulator)));
    return !Arrays.equals(before, CoderUtils.encodeToByteArray(coder, other));
  }

  private static boolean isImmutable(@Nullable Object value) {
    return value == null
        || value instanceof String
        || value instanceof Long
        || value instanceof Integer
        || value instanceof Double
        || value instanceof Boolean;
  }
}
