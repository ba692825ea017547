/** Models that learn from a stream, batch by batch. */
@NullMarked
package dev.tidemark.dstream.ml;

import org.jspecify.annotations.NullMarked;
