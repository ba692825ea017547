package dev.tidemark.runner.inspect;

import java.util.List;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.jspecify.annotations.Nullable;

/** Windows of one key that became one. */
public record Merge(@Nullable Object key, List<BoundedWindow> from, BoundedWindow into) {}
