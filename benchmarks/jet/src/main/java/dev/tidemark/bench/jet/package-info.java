/** The jobs on Hazelcast Jet. */
@NullMarked
package dev.tidemark.bench.jet;

import org.jspecify.annotations.NullMarked;
