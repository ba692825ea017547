package dev.tidemark.runner.flow;

import java.io.IOException;
import org.apache.beam.sdk.transforms.windowing.SlidingWindows;
import org.apache.beam.sdk.transforms.windowing.WindowFn;
import org.jspecify.annotations.Nullable;

/**
 * Sliding windows cut into slices: the longest stretches of time in which no window starts or ends.
 * All rows of a slice are in the same windows.
 */
public record SliceGrid(long size, long period, long offset, long width) {
  /** The grid of stock sliding windows that overlap, or null for any other windows. */
  public static @Nullable SliceGrid of(WindowFn<?, ?> windowFn) {
    if (!(windowFn instanceof SlidingWindows sliding)) {
      return null;
    }
    long size = sliding.getSize().getMillis();
    long period = sliding.getPeriod().getMillis();
    long width =
        java.math.BigInteger.valueOf(size).gcd(java.math.BigInteger.valueOf(period)).longValue();
    return size > period
        ? new SliceGrid(size, period, sliding.getOffset().getMillis(), width)
        : null;
  }

  public void save(Output out) throws IOException {
    out.number(size);
    out.number(period);
    out.number(offset);
    out.number(width);
  }

  public static SliceGrid load(Input in) throws IOException {
    return new SliceGrid(in.number(), in.number(), in.number(), in.number());
  }

  /** The first end of a window that is later than {@code time}. */
  public long firstEndAfter(long time) {
    return time - Math.floorMod(time - offset - size, period) + period;
  }
}
