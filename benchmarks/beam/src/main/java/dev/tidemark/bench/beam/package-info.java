/** The jobs in stock Beam, for any runner. */
@NullMarked
package dev.tidemark.bench.beam;

import org.jspecify.annotations.NullMarked;
