/** Rows on their way between stages: in memory while they fit, and on disk when they do not. */
@NullMarked
package dev.tidemark.runner.exchange;

import org.jspecify.annotations.NullMarked;
