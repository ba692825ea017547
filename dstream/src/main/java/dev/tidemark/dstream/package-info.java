/**
 * Spark Streaming's Java API, made of plain Beam transforms. Start at {@link JavaStreamingContext}.
 */
@NullMarked
package dev.tidemark.dstream;

import org.jspecify.annotations.NullMarked;
