/** Turns a job's settings into a Beam pipeline, and finds its mistakes on the way. */
@NullMarked
package dev.tidemark.cli.steps;

import org.jspecify.annotations.NullMarked;
