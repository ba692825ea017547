/** The input, the settings and the result digest that every engine's jobs share. */
@NullMarked
package dev.tidemark.bench.workload;

import org.jspecify.annotations.NullMarked;
