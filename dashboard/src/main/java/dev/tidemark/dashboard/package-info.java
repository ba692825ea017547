/**
 * A read-only web page over a job's batch reports.
 *
 * <p>The job's thread ({@code Sampler}) or a saved trace ({@code TraceReader}) puts lines of the
 * console's JSON format into a bounded {@code History}. The server's threads only read from there,
 * so no browser can make the job wait.
 */
@NullMarked
package dev.tidemark.dashboard;

import org.jspecify.annotations.NullMarked;
