package dev.tidemark.runner.inspect;

import org.apache.beam.sdk.state.TimeDomain;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/** A DoFn's timer that is set and has not fired. */
public record PendingTimer(
    @Nullable Object key,
    BoundedWindow window,
    String id,
    TimeDomain domain,
    Instant time,
    Instant outputTime) {}
