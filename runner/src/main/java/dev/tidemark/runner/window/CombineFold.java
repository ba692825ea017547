package dev.tidemark.runner.window;

import dev.tidemark.runner.exchange.Sizes;
import dev.tidemark.runner.flow.SharedMerger;
import dev.tidemark.runner.plan.Work;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.transforms.Combine;
import org.jspecify.annotations.Nullable;

/** Adds rows up with a user's CombineFn. */
final class CombineFold implements Fold {
  /** A large accumulator is sized the more rarely: one call in so many for each of its bytes. */
  private static final int BYTES_PER_SKIPPED_CALL = 1024;

  private final Combine.CombineFn<Object, Object, Object> fn;
  private final Coder<Object> coder;
  private final SharedMerger shared;
  private final Slots slots;
  private long typicalBytes;
  private long callsToSkip;

  CombineFold(Work.Combiner combiner) {
    this.fn = combiner.copies().get();
    this.coder = combiner.accumulatorCoder();
    this.shared = new SharedMerger(fn, coder);
    Arithmetic numbers = Arithmetic.of(fn);
    this.slots = numbers == null ? new ObjectSlots(this) : new NumberSlots(numbers);
  }

  @Override
  public @Nullable Object create() {
    return fn.createAccumulator();
  }

  @Override
  public @Nullable Object add(@Nullable Object accumulator, @Nullable Object value) {
    return fn.addInput(accumulator, value);
  }

  @Override
  public @Nullable Object merge(@Nullable Object into, @Nullable Object other) {
    return shared.merge(into, other);
  }

  @Override
  public @Nullable Object consume(@Nullable Object into, @Nullable Object other) {
    return fn.mergeAccumulators(Arrays.asList(into, other));
  }

  @Override
  public @Nullable Object sum(@Nullable Object one, @Nullable Object other) {
    return shared.merge(create(), one, other);
  }

  @Override
  public Slots slots() {
    return slots;
  }

  @Override
  public @Nullable Object extract(@Nullable Object accumulator) {
    return fn.extractOutput(accumulator);
  }

  @Override
  public @Nullable Object peek(@Nullable Object accumulator) {
    return extract(merge(create(), accumulator));
  }

  @Override
  public void save(@Nullable Object accumulator, OutputStream out, boolean whole)
      throws IOException {
    coder.encode(accumulator, out);
  }

  @Override
  public @Nullable Object load(@Nullable Object accumulator, InputStream in) throws IOException {
    return coder.decode(in);
  }

  @Override
  public long heapBytes(long count, List<Cell> sample) throws IOException {
    if (--callsToSkip < 0 && !sample.isEmpty()) {
      long encoded = 0;
      for (Cell cell : sample) {
        encoded += Sizes.encoded(coder, cell.accumulator);
      }
      typicalBytes = Sizes.onHeap(encoded / sample.size());
      callsToSkip = encoded / BYTES_PER_SKIPPED_CALL;
    }
    return count * typicalBytes;
  }
}
