/** Turns operations on batches into Beam transforms. Not part of the API. */
@NullMarked
package dev.tidemark.dstream.internal.flow;

import org.jspecify.annotations.NullMarked;
