/** Immutable reports of what a job did in each batch, and the listener that receives them. */
@NullMarked
package dev.tidemark.runner.inspect;

import org.jspecify.annotations.NullMarked;
