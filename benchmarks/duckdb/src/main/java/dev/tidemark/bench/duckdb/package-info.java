/** The file jobs on DuckDB. */
@NullMarked
package dev.tidemark.bench.duckdb;

import org.jspecify.annotations.NullMarked;
