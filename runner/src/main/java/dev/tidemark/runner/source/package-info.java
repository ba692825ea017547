/** The operators that rows enter a job by. */
@NullMarked
package dev.tidemark.runner.source;

import org.jspecify.annotations.NullMarked;
