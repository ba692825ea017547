package dev.tidemark.runner.inspect;

import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.PaneInfo;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One result.
 *
 * @param key null where the step has no keys
 * @param cause the trigger clause or timer that fired it; empty for a row that merely passed
 */
public record Pane(
    @Nullable Object key,
    BoundedWindow window,
    @Nullable Object value,
    Instant timestamp,
    PaneInfo info,
    String cause) {}
