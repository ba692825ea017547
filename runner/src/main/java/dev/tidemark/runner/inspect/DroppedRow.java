package dev.tidemark.runner.inspect;

import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A row that came too late for one window.
 *
 * @param watermark the watermark that had closed the window
 */
public record DroppedRow(
    @Nullable Object key,
    @Nullable Object value,
    Instant timestamp,
    BoundedWindow window,
    Instant watermark) {}
