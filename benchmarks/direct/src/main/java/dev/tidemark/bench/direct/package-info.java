/** The smallest useful pipeline, on Beam's DirectRunner. */
@NullMarked
package dev.tidemark.bench.direct;

import org.jspecify.annotations.NullMarked;
