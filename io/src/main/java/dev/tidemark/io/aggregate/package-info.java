/** Windows, triggers and aggregates over named columns. */
@NullMarked
package dev.tidemark.io.aggregate;

import org.jspecify.annotations.NullMarked;
