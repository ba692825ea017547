package dev.tidemark.io.aggregate;

import java.util.Collection;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.transforms.windowing.IntervalWindow;
import org.apache.beam.sdk.transforms.windowing.NonMergingWindowFn;
import org.apache.beam.sdk.transforms.windowing.SlidingWindows;
import org.apache.beam.sdk.transforms.windowing.WindowFn;
import org.apache.beam.sdk.transforms.windowing.WindowMappingFn;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Sliding windows whose size is not a multiple of their period. They are Beam's, less the window
 * that it adds after a time before 1970.
 */
final class UnevenSlidingWindows extends NonMergingWindowFn<Object, IntervalWindow> {
  private static final long serialVersionUID = 1;

  private final SlidingWindows stock;

  UnevenSlidingWindows(SlidingWindows stock) {
    this.stock = stock;
  }

  @Override
  public Collection<IntervalWindow> assignWindows(AssignContext context) {
    Instant time = context.timestamp();
    Collection<IntervalWindow> windows = stock.assignWindows(time);
    return time.getMillis() >= 0
        ? windows
        : windows.stream().filter(window -> !window.start().isAfter(time)).toList();
  }

  @Override
  @SuppressWarnings("deprecation") // Abstract in WindowFn.
  public boolean isCompatible(WindowFn<?, ?> other) {
    return equals(other);
  }

  @Override
  public Coder<IntervalWindow> windowCoder() {
    return stock.windowCoder();
  }

  @Override
  public WindowMappingFn<IntervalWindow> getDefaultWindowMappingFn() {
    return stock.getDefaultWindowMappingFn();
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    builder.delegate(stock);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof UnevenSlidingWindows that && stock.equals(that.stock);
  }

  @Override
  public int hashCode() {
    return stock.hashCode();
  }
}
