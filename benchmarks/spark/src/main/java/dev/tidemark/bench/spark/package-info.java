/** The jobs on Spark SQL and Spark Streaming. */
@NullMarked
package dev.tidemark.bench.spark;

import org.jspecify.annotations.NullMarked;
