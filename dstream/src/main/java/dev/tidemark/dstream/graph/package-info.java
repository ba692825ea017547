/** Graph algorithms over the edges of each batch or window. */
@NullMarked
package dev.tidemark.dstream.graph;

import org.jspecify.annotations.NullMarked;
