/** Sources, aggregations and sinks in plain Beam, for any runner. */
@NullMarked
package dev.tidemark.io;

import org.jspecify.annotations.NullMarked;
