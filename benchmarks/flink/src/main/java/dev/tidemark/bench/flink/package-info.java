/** The jobs on Flink's DataStream API. */
@NullMarked
package dev.tidemark.bench.flink;

import org.jspecify.annotations.NullMarked;
