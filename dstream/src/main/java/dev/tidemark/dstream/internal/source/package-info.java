/** The clock that cuts batches, and the sources that follow it. Not part of the API. */
@NullMarked
package dev.tidemark.dstream.internal.source;

import org.jspecify.annotations.NullMarked;
